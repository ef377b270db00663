#include "level/earth.h"

#include <string.h>

#include "level/rows.h"

enum { TOP_LEFT = 1, BOTTOM_LEFT = 2, TOP_RIGHT = 4, BOTTOM_RIGHT = 8, ALL_CORNERS = 15 };

/* A grid corner is buried when the four cells round it are raw ground. */
static const uint8_t tile_by_buried_corners[ALL_CORNERS + 1] = {
    [ALL_CORNERS] = MV_TILE_EARTH,
    [TOP_LEFT | BOTTOM_RIGHT] = MV_TILE_EARTH,
    [TOP_RIGHT | BOTTOM_LEFT] = MV_TILE_EARTH,
    [BOTTOM_LEFT | BOTTOM_RIGHT] = MV_TILE_EARTH_TOP,
    [TOP_LEFT | TOP_RIGHT] = MV_TILE_EARTH_BOTTOM,
    [TOP_RIGHT | BOTTOM_RIGHT] = MV_TILE_EARTH_LEFT,
    [TOP_LEFT | BOTTOM_LEFT] = MV_TILE_EARTH_RIGHT,
    [BOTTOM_RIGHT] = MV_TILE_EARTH_TOP_LEFT,
    [BOTTOM_LEFT] = MV_TILE_EARTH_TOP_RIGHT,
    [TOP_RIGHT] = MV_TILE_EARTH_BOTTOM_LEFT,
    [TOP_LEFT] = MV_TILE_EARTH_BOTTOM_RIGHT,
    [ALL_CORNERS - TOP_LEFT] = MV_TILE_NOOK_TOP_LEFT,
    [ALL_CORNERS - TOP_RIGHT] = MV_TILE_NOOK_TOP_RIGHT,
    [ALL_CORNERS - BOTTOM_RIGHT] = MV_TILE_NOOK_BOTTOM_RIGHT,
    [ALL_CORNERS - BOTTOM_LEFT] = MV_TILE_NOOK_BOTTOM_LEFT,
};

static const uint8_t themes[MV_LEVEL_TYPES] = {
    [MV_OVERGROUND] = MV_THEME_OVERGROUND,
    [MV_UNDERGROUND] = MV_THEME_UNDERGROUND,
    [MV_CASTLE] = MV_THEME_CASTLE,
};

/* Bit r is the corner between two columns at the top of row r. The outer rows go on outside. */
static unsigned buried_corners(unsigned raw_left, unsigned raw_right)
{
    const unsigned both = raw_left & raw_right;
    const unsigned above = both << 1 | (both & 1);
    const unsigned below = both | (both >> (MV_ROWS - 1)) << MV_ROWS;
    return above & below;
}

static void draw_column(mv_column *column, unsigned raw, unsigned left, unsigned right,
                        uint8_t theme)
{
    const mv_rows tiles = mv_rows_of(column);
    mv_rows_put(column, tiles + ((mv_rows)(tiles == MV_TILE_EARTH) & theme));
    const unsigned both = left & right, inside = both & both >> 1;
    for (unsigned rows = raw & ~inside; rows; rows &= rows - 1) {
        const int row = __builtin_ctz(rows);
        const unsigned corners = (left >> row & 3) | (right >> row & 3) << 2;
        column->tiles[row] =
            (uint8_t)(corners ? tile_by_buried_corners[corners] + theme : MV_TILE_EARTH);
    }
}

void mv_earth_finish(mv_world *world, int end)
{
    const mv_edition edition = (mv_edition)world->state.edition;
    const uint8_t theme = themes[world->raw.type];
    const mv_column *last = &world->columns[world->state.length - 1];
    mv_column *column = &world->columns[world->raw.first];
    mv_rows tiles = mv_rows_of(column);
    unsigned raw = mv_rows_mask((mv_rows)(tiles == MV_TILE_EARTH));
    unsigned left = world->raw.first == 0 ? buried_corners(raw, raw) : world->raw.corners;
    bool is_like_last = false; /* in its raw tiles, and the corners on its left */
    for (; column < world->columns + end; column++) {
        const mv_rows next = mv_rows_of(column < last ? column + 1 : last);
        const unsigned raw_next = mv_rows_mask((mv_rows)(next == MV_TILE_EARTH));
        const unsigned right = buried_corners(raw, raw_next);
        /* Half of all columns lie in a stretch of equal ones. */
        if (is_like_last & (right == left)) {
            memcpy(column, column - 1, offsetof(mv_column, spawns));
        } else {
            draw_column(column, raw, left, right, theme);
            mv_column_index(column, edition);
        }
        is_like_last = (mv_rows_mask((mv_rows)(next == tiles)) == MV_ALL_ROWS) & (right == left);
        tiles = next;
        raw = raw_next;
        left = right;
    }
    world->raw.first = (int16_t)end;
    world->raw.corners = (uint16_t)left;
}
