#include "game/world.h"

#include <stdlib.h>
#include <string.h>

mv_world *mv_world_alloc(int length)
{
    /* The older editions never touch the framework's part. */
    return malloc(sizeof(mv_world) + sizeof(mv_framework_part) +
                  (size_t)length * (sizeof(mv_column) + sizeof(mv_tall_column)));
}

void mv_world_copy(mv_world *to, const mv_world *from)
{
    memcpy(&to->state, &from->state, mv_state_size(&from->state));
    to->raw = from->raw;
    memcpy(to->columns, from->columns, (size_t)from->state.length * sizeof(mv_column));
    if (from->state.edition == MV_EDITION_2019)
        memcpy(mv_world_framework(to), mv_world_framework(from),
               sizeof(mv_framework_part) + (size_t)mv_world_width(from) * sizeof(mv_tall_column));
}

static bool is_tall_cell(const mv_world *world, int x, int row)
{
    return world->state.edition == MV_EDITION_2019 && x < mv_world_width(world) && mv_tall_bit(row);
}

mv_tile mv_world_tile(const mv_world *world, int x, int row)
{
    if (is_tall_cell(world, x, row))
        return mv_tile_look(mv_world_framework(world)->columns[x].tiles[row]);
    row -= world->state.framework.extra_rows;
    return row >= 0 && row < MV_ROWS ? world->columns[x].tiles[row] : MV_TILE_EMPTY;
}

int mv_world_spawn(const mv_world *world, int x, int row)
{
    if (is_tall_cell(world, x, row))
        return mv_world_framework(world)->columns[x].spawns[row];
    return row >= 0 && row < MV_ROWS ? mv_column_spawn(&world->columns[x], row) : 0;
}

void mv_world_mirror(mv_world *world, int x)
{
    const mv_tall_column *tall = &mv_world_framework(world)->columns[x];
    const int extra = world->state.framework.extra_rows;
    mv_column *column = &world->columns[x];
    *column = (mv_column){0};
    for (int row = mv_max(-extra, 0); row < MV_ROWS; row++)
        column->tiles[row] = (uint8_t)mv_tile_look(tall->tiles[row + extra]);
    mv_column_index(column, MV_EDITION_2019);
}

MV_APART void mv_world_step_framework(mv_world *world, mv_keys keys)
{
    mv_step_log *log = &mv_world_framework(world)->log;
    mv_framework_step(&world->state, mv_world_tall_terrain(world), keys, log);
    for (int i = 0; i < log->change_count; i++)
        mv_world_mirror(world, log->changes[i].x);
}
