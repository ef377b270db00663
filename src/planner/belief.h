/* A model of the game, built from observations alone. The engine's own code steps it, and each
 * observation then corrects it; what cannot be seen, such as velocity, is inferred. */
#ifndef MV_PLANNER_BELIEF_H
#define MV_PLANNER_BELIEF_H

#include "base/memo.h"
#include "planner/map.h"

/* Starts as {0}. */
typedef struct mv_belief {
    bool started;
    uint8_t keys; /* set this to the keys chosen */
    mv_map map;
    mv_state state;
} mv_belief;

/* Call it once at every step. */
void mv_belief_update(mv_belief *belief, const mv_observation *seen);
/* Beliefs that share it foresee the same. */
mv_fingerprint mv_belief_fingerprint(const mv_belief *belief);

#endif
