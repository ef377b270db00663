/* A world at the start of an episode. */
#ifndef MV_LEVEL_START_H
#define MV_LEVEL_START_H

#include "game/world.h"
#include "level/generator.h"

typedef struct mv_episode_spec {
    mv_level_spec level;
    int time_limit;
    mv_mode mode;
    bool creatures;
} mv_episode_spec;

/* Generates the level, and sets the episode at its start, before the first step. */
void mv_world_start(mv_world *world, const mv_episode_spec *spec);

#endif
