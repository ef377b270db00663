#include "level/earth.h"
#include <string.h>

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

static void draw_column(mv_column *column, unsigned raw, unsigned left, unsigned right, int theme)
{
    for (unsigned rows = raw; rows; rows &= rows - 1) {
        const int row = __builtin_ctz(rows);
        const unsigned corners = (left >> row & 3) | (right >> row & 3) << 2;
        if (corners)
            column->tiles[row] = (uint8_t)(tile_by_buried_corners[corners] + theme);
    }
}

void mv_earth_draw_edges(mv_column *columns, int length, mv_level_type type)
{
    unsigned raw = mv_column_rows_with(&columns[0], MV_TILE_EARTH);
    unsigned left = buried_corners(raw, raw);
    bool is_like_last = false; /* in its raw tiles */
    unsigned last_left = 0;
    for (int x = 0; x < length; x++) {
        const mv_column *next = &columns[mv_min(x + 1, length - 1)];
        const bool is_like_next = memcmp(columns[x].tiles, next->tiles, MV_ROWS) == 0;
        const unsigned raw_next = is_like_next ? raw : mv_column_rows_with(next, MV_TILE_EARTH);
        const unsigned right = buried_corners(raw, raw_next);
        /* Most columns lie in a stretch of equal ones. */
        if (is_like_last && left == last_left && right == left)
            memcpy(columns[x].tiles, columns[x - 1].tiles, MV_ROWS);
        else
            draw_column(&columns[x], raw, left, right, themes[type]);
        is_like_last = is_like_next;
        raw = raw_next;
        last_left = left;
        left = right;
    }
}
