/* What a sweep's folder is to hold: what it held, and what the command adds. */
#ifndef MV_SWEEP_PLAN_H
#define MV_SWEEP_PLAN_H

#include "sweep/grid.h"

/* Fills in an empty sweep from its folder and the grid, and marks the grid's runs as wanted.
 * `repeats` is 0 if it was left out. Writes nothing. */
mv_status mv_sweep_plan(const mv_sweep_grid *g, int repeats, mv_sweep *s, mv_error *error);
/* Leaves wanted only every `shares`th of the wanted runs, from the one at `index`. */
void mv_sweep_keep_share(mv_sweep *s, int index, int shares);

#endif
