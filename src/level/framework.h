/* Text levels as the Mario AI Framework takes them, for edition 2019. */
#ifndef MV_LEVEL_FRAMEWORK_H
#define MV_LEVEL_FRAMEWORK_H

#include "game/world.h"
#include "level/list.h"

/* Of a level that is kept as text; empty outside it. */
static inline char mv_level_glyph(const mv_level *level, int x, int row)
{
    const bool is_inside =
        x >= 0 && x < level->shape.width && row >= 0 && row < mv_level_text_rows(&level->shape);
    return (char)(is_inside ? ((const char *)level->columns)[row * level->shape.width + x] : '-');
}

/* Sets its start and its exit, by the framework's rules. */
void mv_framework_find_ends(mv_level *level);

/* The world needs room for the level's width and MV_RUN_OUT. */
void mv_framework_start(mv_world *world, const mv_level *level, int time_limit, mv_mode mode,
                        bool creatures);

#endif
