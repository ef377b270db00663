#include "level/earth.h"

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

static unsigned raw_rows(const mv_column *column)
{
    unsigned rows = 0;
    for (int row = 0; row < MV_ROWS; row++)
        rows |= (unsigned)(column->tiles[row] == MV_TILE_EARTH) << row;
    return rows;
}

/* Bit r is the corner between two columns at the top of row r. The outer rows go on outside. */
static unsigned buried_corners(unsigned raw_left, unsigned raw_right)
{
    const unsigned both = raw_left & raw_right;
    const unsigned above = both << 1 | (both & 1);
    const unsigned below = both | (both >> (MV_ROWS - 1)) << MV_ROWS;
    return above & below;
}

void mv_earth_draw_edges(mv_column *columns, int length, mv_level_type type)
{
    unsigned raw = raw_rows(&columns[0]);
    unsigned left = buried_corners(raw, raw);
    for (int x = 0; x < length; x++) {
        const unsigned raw_next = raw_rows(&columns[mv_min(x + 1, length - 1)]);
        const unsigned right = buried_corners(raw, raw_next);
        for (unsigned rows = raw; rows; rows &= rows - 1) {
            const int row = __builtin_ctz(rows);
            const unsigned corners = (left >> row & 3) | (right >> row & 3) << 2;
            if (corners)
                columns[x].tiles[row] = (uint8_t)(tile_by_buried_corners[corners] + themes[type]);
        }
        raw = raw_next;
        left = right;
    }
}
