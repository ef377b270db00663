/* Steps a state of the world model on the agent's map, by the rules of the edition being played. */
#ifndef MV_PLANNER_PHYSICS_H
#define MV_PLANNER_PHYSICS_H

#include "game/framework/step.h"
#include "game/step.h"
#include "planner/map.h"

typedef struct mv_physics {
    mv_terrain terrain;
    mv_tall_column columns[MV_MAP_COLUMNS]; /* the same, for edition 2019 */
    mv_step_log log;
} mv_physics;

/* Borrows the map. Call it again when that has changed. */
void mv_physics_begin(mv_physics *physics, mv_map *map, int edition);

/* A pause is passed over, since it changes nothing. */
static inline void mv_physics_step(mv_physics *physics, mv_state *state, mv_keys keys)
{
    const mv_terrain terrain = physics->terrain;
    if (state->edition != MV_EDITION_2019) {
        mv_state_step(state, terrain, keys);
        return;
    }
    state->framework.pause = 0;
    mv_framework_step(state,
                      (mv_tall_terrain){physics->columns, terrain.first, terrain.last, MV_ROWS},
                      keys, &physics->log);
}

#endif
