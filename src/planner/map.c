#include "planner/map.h"

#include <stdlib.h>
#include <string.h>

#include "game/nodes.h"
#include "sensor/surroundings.h"

enum { KEPT_BEHIND = 16, GUESSED = 14, HIGHEST_FLOOR = 11 };

static void slide(mv_map *map, int mario)
{
    if (mario - MV_VIEW_CENTRE >= map->first &&
        mario + MV_VIEW_REACH + GUESSED < map->first + MV_MAP_COLUMNS)
        return;
    const int first = mv_max(0, mario - KEPT_BEHIND), shift = first - map->first;
    const size_t kept = (size_t)mv_max(0, MV_MAP_COLUMNS - abs(shift)) * sizeof(mv_column);
    if (shift != 0 && kept > 0)
        memmove(&map->columns[mv_max(0, -shift)], &map->columns[mv_max(0, shift)], kept);
    map->first = first;
    map->seen_to = mv_min(map->seen_to, first + MV_MAP_COLUMNS - 1 - GUESSED);
}

/* Pipes and cannons look alike, but a pipe is two cells wide. */
static int muzzle_row(const mv_observation *seen, int dx, int top, int mario_row)
{
    const int dy = top - mario_row;
    const bool cannon = mv_see_scene(seen, dx, dy) == MV_SEEN_PIPE_OR_CANNON &&
                        mv_see_scene(seen, dx - 1, dy) != MV_SEEN_PIPE_OR_CANNON &&
                        mv_see_scene(seen, dx + 1, dy) != MV_SEEN_PIPE_OR_CANNON;
    return cannon ? top : MV_NO_MUZZLE;
}

void mv_map_update(mv_map *map, const mv_observation *seen)
{
    const mv_seen_mario mario = mv_see_mario(seen);
    const int here = mv_cell_of(mario.x), row = mv_observation_row(seen);
    slide(map, here);
    map->is_drawn = !mv_see_is_generated(seen);

    /* Rows that are out of sight stay as they were last seen, or guessed. */
    const unsigned in_sight = mv_level_rows((1U << MV_VIEW_SIZE) - 1, row) & MV_ALL_ROWS;
    for (int dx = mv_max(-MV_VIEW_CENTRE, map->first - here); dx <= MV_VIEW_REACH; dx++) {
        mv_column *column = &map->columns[here + dx - map->first];
        const unsigned shown =
            mv_level_rows(mv_see_scene_column(seen, dx), row) | (column->shown & ~in_sight);
        /* The edge of the view may show half a pipe, so the column before it gets a second look. */
        if (shown == column->shown && here + dx < map->seen_to - 1)
            continue;
        const unsigned ledges = mv_level_rows(mv_see_ledge_column(seen, dx), row) |
                                ((column->floor ^ column->solid) & ~in_sight);
        column->shown = (uint16_t)shown;
        column->solid = (uint16_t)mv_with_earth_filled(shown & ~ledges, mv_earth_rows(seen));
        column->floor = (uint16_t)(column->solid | ledges);
        column->muzzle_row = (int8_t)muzzle_row(seen, dx, mv_map_surface(map, here + dx), row);
    }
    map->seen_to = mv_max(map->seen_to, here + MV_VIEW_REACH);
}

int mv_map_bank(const mv_map *map, int x, int direction)
{
    while (mv_map_is_pit(map, x) && x > map->first && x < map->first + MV_MAP_COLUMNS - 1)
        x += direction;
    return x;
}

void mv_map_guess(mv_map *map, int rise)
{
    const int brink = mv_map_bank(map, map->seen_to, -1);
    const bool in_pit = brink < map->seen_to;
    const int surface =
        mv_clamp(mv_map_surface(map, brink) - (in_pit ? rise : 0), HIGHEST_FLOOR, MV_ROWS - 1);
    const uint16_t ground = (uint16_t)(MV_ALL_ROWS & ~0U << surface);
    for (int x = map->seen_to + 1; x < map->first + MV_MAP_COLUMNS; x++) {
        mv_column *column = &map->columns[x - map->first];
        column->shown = column->floor = column->solid =
            in_pit && x <= brink + MV_WIDEST_PIT ? 0 : ground;
        column->muzzle_row = MV_NO_MUZZLE;
    }
}
