/* All tiles of a raw column at once: a byte for each row, and one more that is always 0. */
#ifndef MV_LEVEL_ROWS_H
#define MV_LEVEL_ROWS_H

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "game/terrain.h"

typedef uint8_t mv_rows __attribute__((vector_size(MV_ROWS + 1)));

static inline mv_rows mv_rows_of(const mv_column *column)
{
    mv_rows tiles;
    memcpy(&tiles, column, sizeof tiles);
    return tiles;
}

static inline void mv_rows_put(mv_column *column, mv_rows tiles)
{
    memcpy(column, &tiles, sizeof tiles);
}

/* Bit r for each row r in which a comparison held. */
static inline unsigned mv_rows_mask(mv_rows held)
{
#ifdef __SSE2__
    return (unsigned)_mm_movemask_epi8((__m128i)held) & MV_ALL_ROWS;
#else
    unsigned mask = 0;
    for (int row = 0; row < MV_ROWS; row++)
        mask |= (held[row] & 1U) << row;
    return mask;
#endif
}

#endif
