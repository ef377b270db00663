/* The grid of a level, kept by column. */
#ifndef MV_GAME_TERRAIN_H
#define MV_GAME_TERRAIN_H

#include <string.h>

#include "base/util.h"
#include "game/tile.h"

enum { MV_ROWS = 15, MV_ALL_ROWS = (1 << MV_ROWS) - 1, MV_NO_MUZZLE = -1 };

typedef struct mv_column {
    uint8_t tiles[MV_ROWS];
    /* Derived from the tiles by mv_column_index(). Masks have bit r for row r. */
    int8_t muzzle_row;
    uint16_t solid, floor, coins, shown, blocks, ledges;
    /* Four bits a row: the mv_kind that the cell's spawn point bears, or 0. */
    uint64_t spawns;
} mv_column;

typedef struct mv_cell {
    int x, y;
} mv_cell;

/* Borrows the columns `first` to `last` of a level. */
typedef struct mv_terrain {
    mv_column *columns;
    int first, last;
} mv_terrain;

void mv_column_index(mv_column *column, mv_edition edition);
void mv_columns_index(mv_column *columns, int count, mv_edition edition);

static inline int mv_column_spawn(const mv_column *column, int row)
{
    return (int)(column->spawns >> (4 * row)) & 15;
}

static inline void mv_column_set_spawn(mv_column *column, int row, int kind)
{
    column->spawns = (column->spawns & ~(UINT64_C(15) << (4 * row))) | (uint64_t)kind << (4 * row);
}

static inline int mv_cell_of(float pixels)
{
    return (int)(pixels / MV_CELL);
}

static inline bool mv_terrain_holds(mv_terrain terrain, int x, int row)
{
    return x >= terrain.first && x <= terrain.last && row >= 0 && row < MV_ROWS;
}

/* Reads beside the grid give the nearest column. */
static inline mv_column *mv_terrain_column(mv_terrain terrain, int x)
{
    const unsigned index = (unsigned)(x - terrain.first),
                   last = (unsigned)(terrain.last - terrain.first);
    if (MV_RARELY(index > last))
        return &terrain.columns[x < terrain.first ? 0 : last];
    return &terrain.columns[index];
}

/* The bit of a row in a column's masks. Above the grid is empty; below it the last row goes on. */
static inline unsigned mv_row_bit(int row)
{
    if (MV_RARELY((unsigned)row >= MV_ROWS))
        return row < 0 ? 0 : 1U << (MV_ROWS - 1);
    return 1U << row;
}

#endif
