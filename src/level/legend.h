/* The characters of the Mario AI Framework's text levels, which take in those of the VGLC. */
#ifndef MV_LEVEL_LEGEND_H
#define MV_LEVEL_LEGEND_H

#include "level/list.h"

/* What editions 2009 and 2010 lack, as bits. */
enum {
    MV_NO_EXTRA_LIFE = 1,
    MV_NO_INVISIBLE_BLOCK = 2,
    MV_NO_SECOND_MUZZLE = 4,
    MV_NO_TOP_ROW = 8
};

typedef struct mv_glyph {
    bool is_known;
    uint8_t tile; /* for a pipe, a platform or a cannon, one that its neighbours may change */
    uint8_t spawn, stand_in;
} mv_glyph;

extern const mv_glyph mv_legend[UINT8_MAX + 1];

static inline bool mv_tile_is_pipe(mv_tile tile)
{
    return tile == MV_TILE_PIPE_TOP_LEFT || tile == MV_TILE_PIPE_TOP_RIGHT ||
           tile == MV_TILE_PIPE_LEFT || tile == MV_TILE_PIPE_RIGHT;
}

/* What a 't' is, by the tiles to its left and above it. */
mv_tile mv_pipe_tile(mv_tile left, mv_tile above);
/* The character that reads back as the tile, or as the nearest thing. */
char mv_glyph_of_tile(mv_tile tile, int row);
char mv_glyph_of_spawn(mv_kind kind);

#endif
