#include "game/terrain.h"

#include <string.h>

void mv_column_index(mv_column *column, mv_edition edition)
{
    unsigned solid = 0, ledges = 0, coins = 0, shown = 0, blocks = 0;
    column->muzzle_row = MV_NO_MUZZLE;
    /* Tile by tile rather than row by row, since a column has few sorts. */
    for (unsigned left = MV_ALL_ROWS & ~mv_column_rows_with(column, MV_TILE_EMPTY), rows; left;
         left &= ~rows) {
        const mv_tile tile = column->tiles[__builtin_ctz(left)];
        rows = mv_column_rows_with(column, tile);
        solid |= rows * mv_tile_table[tile].solid;
        ledges |= rows * mv_tile_table[tile].ledge;
        coins |= rows * (tile == MV_TILE_COIN);
        shown |= rows * (mv_tile_seen(tile, edition) != MV_SEEN_NOTHING);
        blocks |= rows * mv_tile_is_bumpable(tile);
        if (tile == MV_TILE_MUZZLE)
            column->muzzle_row = (int8_t)(31 - __builtin_clz(rows));
    }
    column->solid = (uint16_t)solid;
    column->floor = (uint16_t)(solid | ledges);
    column->ledges = (uint16_t)ledges;
    column->coins = (uint16_t)coins;
    column->shown = (uint16_t)shown;
    column->blocks = (uint16_t)blocks;
}

void mv_columns_index(mv_column *columns, int count, mv_edition edition)
{
    for (mv_column *column = columns; column < columns + count; column++) {
        /* Most columns look like the one before. */
        if (column > columns && memcmp(column->tiles, column[-1].tiles, MV_ROWS) == 0)
            memcpy(column, column - 1, offsetof(mv_column, spawns));
        else
            mv_column_index(column, edition);
    }
}
