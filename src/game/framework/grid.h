/* The terrain of edition 2019, which may have any number of rows up to a limit. */
#ifndef MV_GAME_FRAMEWORK_GRID_H
#define MV_GAME_FRAMEWORK_GRID_H

#include "game/terrain.h"

/* Tiles that the older editions lack. mv_tile_table does not know them. */
enum { MV_TILE_BRICK_LIFE = 253, MV_TILE_HIDDEN_COIN, MV_TILE_HIDDEN_LIFE };

typedef struct mv_tall_column {
    /* Derived by mv_tall_column_set(). Each has bit r for row r. */
    uint32_t solid, floor, hidden, coins, muzzles;
    uint32_t spawn_rows;
    uint8_t tiles[MV_MAX_ROWS];
    uint8_t spawns[MV_MAX_ROWS]; /* an mv_kind, or 0 */
} mv_tall_column;

/* Borrows the columns `first` to `last` of a level. */
typedef struct mv_tall_terrain {
    mv_tall_column *columns;
    int first, last, rows;
} mv_tall_terrain;

void mv_tall_column_set(mv_tall_column *column, int row, int tile);

/* The tile of the older editions that it looks like. */
static inline mv_tile mv_tile_look(int tile)
{
    return tile < MV_TILE_BRICK_LIFE    ? (mv_tile)tile
           : tile == MV_TILE_BRICK_LIFE ? MV_TILE_BRICK_COIN
                                        : MV_TILE_EMPTY;
}

/* Reads beside the grid give the nearest column. */
static inline mv_tall_column *mv_tall_column_at(mv_tall_terrain terrain, int x)
{
    return &terrain.columns[mv_clamp(x, terrain.first, terrain.last) - terrain.first];
}

/* Above and below the grid is empty. */
static inline uint32_t mv_tall_bit(int row)
{
    return (unsigned)row < MV_MAX_ROWS ? UINT32_C(1) << row : 0;
}

#endif
