/* A bound on how far Mario can get in edition 2019, whatever he presses.
 *
 * It finds a set of cells that holds every cell that his feet could ever touch. Every doubt is
 * settled in his favour, so the set may be too large but never too small. docs/judging.md gives the
 * argument. */
#ifndef MV_JUDGE_BOUND_H
#define MV_JUDGE_BOUND_H

#include "base/error.h"
#include "game/world.h"

/* No part of him ever enters a column beyond `*last_column`, unless that is the exit's. */
mv_status mv_bound_reach(const mv_world *start, int *last_column, mv_error *error);

#endif
