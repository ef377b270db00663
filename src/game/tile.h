/* Tiles, by the benchmark's ids, and what each one does. */
#ifndef MV_GAME_TILE_H
#define MV_GAME_TILE_H

#include <stdint.h>

#include "marevo/suite.h"

typedef enum mv_tile {
    MV_TILE_EMPTY = 0,
    MV_TILE_USED_BLOCK = 4,
    MV_TILE_ROCK = 9,
    MV_TILE_PIPE_TOP_LEFT = 10,
    MV_TILE_PIPE_TOP_RIGHT = 11,
    MV_TILE_MUZZLE = 14,
    MV_TILE_BRICK = 16,
    MV_TILE_BRICK_COIN = 17,
    MV_TILE_BRICK_POWERUP = 18,
    MV_TILE_QUESTION_COIN = 21,
    MV_TILE_QUESTION_POWERUP = 22,
    MV_TILE_PIPE_LEFT = 26,
    MV_TILE_PIPE_RIGHT = 27,
    MV_TILE_CANNON_NECK = 30,
    MV_TILE_COIN = 34,
    MV_TILE_CANNON_POST = 46,

    MV_TILE_HILL_TOP_LEFT = 132,
    MV_TILE_HILL_TOP = 133,
    MV_TILE_HILL_TOP_RIGHT = 134,
    MV_TILE_HILL_LEFT = 148,
    MV_TILE_HILL = 149,
    MV_TILE_HILL_RIGHT = 150,
    MV_TILE_HILL_TOP_LEFT_ON_HILL = 180,
    MV_TILE_HILL_TOP_RIGHT_ON_HILL = 182,

    /* Overground earth. The other level types add their theme to these. */
    MV_TILE_EARTH_TOP_LEFT = 128,
    MV_TILE_EARTH_TOP = 129,
    MV_TILE_EARTH_TOP_RIGHT = 130,
    MV_TILE_EARTH_LEFT = 144,
    MV_TILE_EARTH = 145, /* also raw ground, before edges are drawn */
    MV_TILE_EARTH_RIGHT = 146,
    MV_TILE_EARTH_BOTTOM_LEFT = 160,
    MV_TILE_EARTH_BOTTOM = 161,
    MV_TILE_EARTH_BOTTOM_RIGHT = 162,
    MV_TILE_NOOK_TOP_LEFT = 131, /* inner corners, named by the corner that is open */
    MV_TILE_NOOK_TOP_RIGHT = 147,
    MV_TILE_NOOK_BOTTOM_RIGHT = 163,
    MV_TILE_NOOK_BOTTOM_LEFT = 179,
} mv_tile;

enum { MV_THEME_OVERGROUND = 0, MV_THEME_CASTLE = 8, MV_THEME_UNDERGROUND = 12 };

/* All but the last are 0 or 1. They are alike in width, so that a column's are gathered at once. */
typedef struct mv_tile_traits {
    uint16_t solid;     /* blocks from every side */
    uint16_t ledge;     /* blocks from above only */
    uint16_t shows;     /* has scenery */
    uint16_t is_inside; /* of overground earth, which does not show in edition 2010 */
    uint16_t is_block, is_coin, is_muzzle;
    int16_t scenery; /* an mv_scenery, but see mv_tile_seen() */
} mv_tile_traits;

extern const mv_tile_traits mv_tile_table[256];

static inline bool mv_tile_is_bumpable(mv_tile tile)
{
    return tile >= MV_TILE_BRICK && tile <= MV_TILE_QUESTION_POWERUP;
}

static inline mv_scenery mv_tile_seen(mv_tile tile, mv_edition edition)
{
    if (edition == MV_EDITION_2010) {
        if (tile == MV_TILE_EARTH)
            return MV_SEEN_NOTHING;
        if (tile == MV_TILE_NOOK_TOP_RIGHT + MV_THEME_UNDERGROUND)
            return MV_SEEN_ODD_CORNER;
    }
    return (mv_scenery)mv_tile_table[tile].scenery;
}

#endif
