#include "level/start.h"

#include "game/mario.h"

void mv_world_start(mv_world *world, const mv_episode_spec *spec)
{
    const mv_cell exit = mv_level_generate(&spec->level, world->columns);
    world->state = (mv_state){
        .timer = MV_STEPS_PER_SECOND * spec->time_limit,
        .mario = mv_mario_new(spec->mode),
        .scanned_to = -1,
        .edition = (int16_t)spec->level.edition,
        .length = (int16_t)spec->level.length,
        .exit_x = (int16_t)exit.x,
        .exit_y = (int16_t)exit.y,
        .creatures = spec->creatures,
        .paused = !spec->creatures && spec->level.edition == MV_EDITION_2009,
    };
}
