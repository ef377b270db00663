/* A node's children, side by side in lanes. They move through the same columns, and meet the same
 * enemies. */
#ifndef MV_PLANNER_CHILDREN_H
#define MV_PLANNER_CHILDREN_H

#include "game/marios.h"
#include "planner/problem.h"

/* The members of mv_node. */
struct mv_children {
    mv_marios marios;
    mv_ints token, threatened;
    mv_floats penalty;
    int steps;
    mv_ints keys, live; /* of the next step; the model takes out of `live` those who die */

    /* From appraise(). */
    mv_ints key_place, key_rest, on_target;
    mv_floats to_go;
};

#ifdef MV_WITH_LANES
MV_LANES_INLINE void mv_children_get(const mv_children *children, unsigned lane, mv_node *node)
{
    mv_marios_get(&children->marios, lane, &node->mario);
    node->token = (uint32_t)children->token[lane];
    node->penalty = children->penalty[lane];
    node->steps = (uint8_t)children->steps;
    node->threatened = children->threatened[lane];
}
#endif

#endif
