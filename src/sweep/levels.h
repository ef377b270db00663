/* A sweep keeps the levels that its cells name, so that later runs play the same whatever has
 * become of their files. */
#ifndef MV_SWEEP_LEVELS_H
#define MV_SWEEP_LEVELS_H

#include "config/config.h"
#include "sweep/sweep.h"

/* Puts the kept levels, if there are any, in place of those that a cell's options name. */
void mv_sweep_recall_levels(const mv_sweep *s, mv_option_values *values, char path[PATH_MAX]);
/* Reads those of the wanted runs that are not kept yet. With a listener that is all; with NULL it
 * keeps them. */
mv_status mv_sweep_read_levels(const mv_sweep *s, const mv_listeners *listener, mv_error *error);

#endif
