#include "game/terrain.h"

#include <string.h>

void mv_column_index(mv_column *column, mv_edition edition)
{
    /* From the bottom up, each trait is shifted into a mask of its own. */
    uint16_t masks __attribute__((vector_size(sizeof(mv_tile_traits)))) = {0};
    for (int row = MV_ROWS - 1; row >= 0; row--) {
        __typeof__(masks) traits;
        memcpy(&traits, &mv_tile_table[column->tiles[row]], sizeof traits);
        masks += masks + traits;
    }
    mv_tile_traits rows;
    memcpy(&rows, &masks, sizeof rows);
    column->solid = rows.solid;
    column->ledges = rows.ledge;
    column->floor = rows.solid | rows.ledge;
    column->coins = rows.is_coin;
    column->shown = rows.shows ^ (edition == MV_EDITION_2010 ? rows.is_inside : 0);
    column->blocks = rows.is_block;
    column->muzzle_row = (int8_t)(30 - __builtin_clz(2U * rows.is_muzzle + 1));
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
