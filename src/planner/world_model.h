/* A model of the game, built from observations alone. The engine's own code steps it, and each
 * observation then corrects it; what cannot be seen, such as velocity, is inferred. */
#ifndef MV_PLANNER_WORLD_MODEL_H
#define MV_PLANNER_WORLD_MODEL_H

#include "base/memo.h"
#include "planner/map.h"

/* Starts as {0}. */
typedef struct mv_world_model {
    bool started;
    uint8_t keys; /* set this to the keys chosen */
    mv_map map;
    mv_state state;
} mv_world_model;

/* Call it once at every step. */
void mv_world_model_update(mv_world_model *model, const mv_observation *seen);
/* Models that share it foresee the same. */
mv_fingerprint mv_world_model_fingerprint(const mv_world_model *model);

#endif
