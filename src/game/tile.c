#include "game/tile.h"

// clang-format off
#define SHOWN(seen) .shows = true, .scenery = (seen)
#define SOLID(seen) {.solid = true, SHOWN(seen)}
#define BLOCK(seen) {.solid = true, .is_block = true, SHOWN(seen)}
#define LEDGE       {.ledge = true, SHOWN(MV_SEEN_LEDGE)}
#define HOLLOW      {SHOWN(MV_SEEN_GROUND)}

#define EARTH_EDGES(theme) \
    [MV_TILE_EARTH_TOP_LEFT + (theme)]     = SOLID(MV_SEEN_GROUND), \
    [MV_TILE_EARTH_TOP + (theme)]          = SOLID(MV_SEEN_GROUND), \
    [MV_TILE_EARTH_TOP_RIGHT + (theme)]    = SOLID(MV_SEEN_GROUND), \
    [MV_TILE_EARTH_LEFT + (theme)]         = SOLID(MV_SEEN_GROUND), \
    [MV_TILE_EARTH_RIGHT + (theme)]        = SOLID(MV_SEEN_GROUND), \
    [MV_TILE_EARTH_BOTTOM_LEFT + (theme)]  = SOLID(MV_SEEN_GROUND), \
    [MV_TILE_EARTH_BOTTOM + (theme)]       = SOLID(MV_SEEN_GROUND), \
    [MV_TILE_EARTH_BOTTOM_RIGHT + (theme)] = SOLID(MV_SEEN_GROUND), \
    [MV_TILE_NOOK_TOP_LEFT + (theme)]      = HOLLOW, \
    [MV_TILE_NOOK_TOP_RIGHT + (theme)]     = HOLLOW, \
    [MV_TILE_NOOK_BOTTOM_RIGHT + (theme)]  = HOLLOW, \
    [MV_TILE_NOOK_BOTTOM_LEFT + (theme)]   = HOLLOW

/* Tiles left out, such as the sides of hills, neither block nor show. */
const mv_tile_traits mv_tile_table[256] = {
    [MV_TILE_COIN]             = {.is_coin = true},
    [MV_TILE_USED_BLOCK]       = SOLID(MV_SEEN_GROUND),
    [MV_TILE_ROCK]             = SOLID(MV_SEEN_GROUND),
    [MV_TILE_BRICK]            = BLOCK(MV_SEEN_BRICK),
    [MV_TILE_BRICK_COIN]       = BLOCK(MV_SEEN_BRICK),
    [MV_TILE_BRICK_POWERUP]    = BLOCK(MV_SEEN_BRICK),
    [MV_TILE_QUESTION_COIN]    = BLOCK(MV_SEEN_QUESTION_BLOCK),
    [MV_TILE_QUESTION_POWERUP] = BLOCK(MV_SEEN_QUESTION_BLOCK),
    [MV_TILE_PIPE_TOP_LEFT]    = SOLID(MV_SEEN_PIPE_OR_CANNON),
    [MV_TILE_PIPE_TOP_RIGHT]   = SOLID(MV_SEEN_PIPE_OR_CANNON),
    [MV_TILE_PIPE_LEFT]        = SOLID(MV_SEEN_PIPE_OR_CANNON),
    [MV_TILE_PIPE_RIGHT]       = SOLID(MV_SEEN_PIPE_OR_CANNON),
    [MV_TILE_MUZZLE]           = {.solid = true, .is_muzzle = true, SHOWN(MV_SEEN_PIPE_OR_CANNON)},
    [MV_TILE_CANNON_NECK]      = SOLID(MV_SEEN_PIPE_OR_CANNON),
    [MV_TILE_CANNON_POST]      = SOLID(MV_SEEN_PIPE_OR_CANNON),

    [MV_TILE_HILL_TOP_LEFT]          = LEDGE,
    [MV_TILE_HILL_TOP]               = LEDGE,
    [MV_TILE_HILL_TOP_RIGHT]         = LEDGE,
    [MV_TILE_HILL_TOP_LEFT_ON_HILL]  = LEDGE,
    [MV_TILE_HILL_TOP_RIGHT_ON_HILL] = LEDGE,

    [MV_TILE_EARTH]                        = {.is_inside = true, SHOWN(MV_SEEN_GROUND)},
    [MV_TILE_EARTH + MV_THEME_CASTLE]      = SOLID(MV_SEEN_GROUND),
    [MV_TILE_EARTH + MV_THEME_UNDERGROUND] = SOLID(MV_SEEN_GROUND),
    EARTH_EDGES(MV_THEME_OVERGROUND),
    EARTH_EDGES(MV_THEME_CASTLE),
    EARTH_EDGES(MV_THEME_UNDERGROUND),
};
// clang-format on
