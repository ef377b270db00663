/* A bound on how far Mario can get in edition 2019, whatever he presses.
 *
 * It finds a set of cells that holds every cell that his feet could ever touch. Every doubt is
 * settled in his favour, so the set may be too large but never too small. docs/judge.md gives the
 * argument. */
#ifndef MV_JUDGE_BOUND_H
#define MV_JUDGE_BOUND_H

#include "base/error.h"
#include "judge/flight.h"

/* The steps of the argument, in one column. Each has bit MV_BOUND_SKY + r for row r. */
typedef struct mv_reach {
    uint64_t feet;
    uint64_t wedged;  /* his feet, while a part of him is in a block of this column */
    uint64_t targets; /* the feet of all that he could bounce on */
} mv_reach;

/* No part of him ever enters a column beyond `*last_column`, unless that is the exit's. If it is
 * not, `columns` is filled for the level's width. It may be NULL. */
mv_status mv_bound_reach(const mv_world *start, int *last_column, mv_reach *columns,
                         mv_error *error);

#endif
