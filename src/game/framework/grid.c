#include "game/framework/grid.h"

static void put(uint32_t *mask, int row, bool is_set)
{
    *mask = (*mask & ~mv_tall_bit(row)) | (uint32_t)is_set << row;
}

void mv_tall_column_set(mv_tall_column *column, int row, int tile)
{
    const mv_tile_traits traits = mv_tile_table[mv_tile_look(tile)];
    column->tiles[row] = (uint8_t)tile;
    put(&column->solid, row, traits.solid);
    put(&column->floor, row, traits.solid || traits.ledge);
    put(&column->hidden, row, tile >= MV_TILE_HIDDEN_COIN);
    put(&column->coins, row, tile == MV_TILE_COIN);
    put(&column->muzzles, row, tile == MV_TILE_MUZZLE);
}
