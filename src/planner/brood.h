/* A node's children, side by side in lanes. They move through the same columns, and meet the same
 * enemies. */
#ifndef MV_PLANNER_BROOD_H
#define MV_PLANNER_BROOD_H

#include "game/marios.h"
#include "planner/planner.h"

/* The members of mv_node. */
struct mv_brood {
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
/* Holds each child's first keys, and then his second unless he has a reason to choose again. Those
 * who have one are left `live` in `early`, and the other survivors in `brood`. */
MV_IN_LANES void mv_brood_grow(const mv_problem *problem, const mv_node *parent,
                               const mv_choices *choices, mv_brood *brood, mv_brood *early);

MV_LANES_INLINE void mv_brood_get(const mv_brood *brood, unsigned lane, mv_node *node)
{
    mv_marios_get(&brood->marios, lane, &node->mario);
    node->token = (uint32_t)brood->token[lane];
    node->penalty = brood->penalty[lane];
    node->steps = (uint8_t)brood->steps;
    node->threatened = brood->threatened[lane];
}
#endif

#endif
