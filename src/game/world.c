#include "game/world.h"

#include <stdlib.h>
#include <string.h>

#include "game/mario.h"

mv_world *mv_world_alloc(int length)
{
    return malloc(sizeof(mv_world) + (size_t)length * sizeof(mv_column));
}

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

void mv_world_copy(mv_world *to, const mv_world *from)
{
    memcpy(&to->state, &from->state, mv_state_size(&from->state));
    memcpy(to->columns, from->columns, (size_t)from->state.length * sizeof(mv_column));
}
