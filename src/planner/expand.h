/* Making all of a node's children at once. */
#ifndef MV_PLANNER_EXPAND_H
#define MV_PLANNER_EXPAND_H

#include "planner/children.h"

#ifdef MV_WITH_LANES
/* Holds each child's first keys, and then his second unless he has a reason to choose again. Those
 * who have one are left `live` in `early`, and the other survivors in `children`. */
MV_IN_LANES void mv_expand_in_lanes(const mv_problem *problem, const mv_node *parent,
                                    const mv_choices *choices, mv_children *children,
                                    mv_children *early);
#endif

#endif
