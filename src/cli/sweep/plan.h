/* What a sweep's folder is to hold: what it held, and what the command adds. */
#ifndef CLI_SWEEP_PLAN_H
#define CLI_SWEEP_PLAN_H

#include "cli/sweep/grid.h"

/* Fills in an empty sweep from its folder and the grid, and marks the grid's runs as wanted.
 * `repeats` is 0 if it was left out. Writes nothing. */
mv_status plan_sweep(const grid *g, int repeats, sweep *s, mv_error *error);
/* Leaves wanted only every `shares`th of the wanted runs, from the one at `index`. */
void plan_keep_share(sweep *s, int index, int shares);

#endif
