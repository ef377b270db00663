#include "level/legend.h"

// clang-format off
#define TILE(tile) {true, MV_TILE_##tile}
#define SPAWN(kind) {true, MV_TILE_EMPTY, MV_##kind}

/* Ground is rock, since the benchmark's earth is hollow and would not block when one cell thick. */
const mv_glyph mv_legend[UINT8_MAX + 1] = {
    ['-'] = TILE(EMPTY), ['M'] = TILE(EMPTY), ['F'] = TILE(EMPTY),
    ['x'] = TILE(EMPTY), /* marks a path, in the VGLC and in MarioGPT's output */
    ['X'] = TILE(ROCK), ['#'] = TILE(ROCK), ['D'] = TILE(USED_BLOCK),
    ['S'] = TILE(BRICK), ['C'] = TILE(BRICK_COIN), ['U'] = TILE(BRICK_POWERUP),
    ['L'] = {true, MV_TILE_BRICK_COIN, .stand_in = MV_NO_EXTRA_LIFE},
    ['Q'] = TILE(QUESTION_COIN), ['!'] = TILE(QUESTION_COIN),
    ['?'] = TILE(QUESTION_POWERUP), ['@'] = TILE(QUESTION_POWERUP),
    ['1'] = {true, .stand_in = MV_NO_INVISIBLE_BLOCK}, ['2'] = {true, .stand_in = MV_NO_INVISIBLE_BLOCK},
    ['o'] = TILE(COIN), ['%'] = TILE(HILL_TOP), ['|'] = TILE(HILL),
    ['<'] = TILE(PIPE_TOP_LEFT), ['>'] = TILE(PIPE_TOP_RIGHT), ['['] = TILE(PIPE_LEFT), [']'] = TILE(PIPE_RIGHT),
    ['t'] = TILE(PIPE_LEFT), ['T'] = TILE(PIPE_LEFT),
    ['B'] = TILE(MUZZLE), ['b'] = TILE(CANNON_POST), ['*'] = TILE(CANNON_POST),
    ['g'] = SPAWN(GOOMBA), ['E'] = SPAWN(GOOMBA), ['G'] = SPAWN(WINGED_GOOMBA),
    ['r'] = SPAWN(RED_KOOPA), ['R'] = SPAWN(WINGED_RED_KOOPA),
    ['k'] = SPAWN(GREEN_KOOPA), ['K'] = SPAWN(WINGED_GREEN_KOOPA),
    ['y'] = SPAWN(SPIKY), ['Y'] = SPAWN(WINGED_SPIKY),
};
// clang-format on

mv_tile mv_pipe_tile(mv_tile left, mv_tile above)
{
    const bool is_right = left == MV_TILE_PIPE_TOP_LEFT || left == MV_TILE_PIPE_LEFT;
    if (mv_tile_is_pipe(above))
        return is_right ? MV_TILE_PIPE_RIGHT : MV_TILE_PIPE_LEFT;
    return is_right ? MV_TILE_PIPE_TOP_RIGHT : MV_TILE_PIPE_TOP_LEFT;
}

char mv_glyph_of_tile(mv_tile tile, int row)
{
    enum { FLOOR_ROW = MV_ROWS - 2 };
    for (const char *glyph = "-DSCU!@o<>[]Bb"; *glyph; glyph++)
        if (mv_legend[(uint8_t)*glyph].tile == tile)
            return *glyph;
    const mv_tile_traits traits = mv_tile_table[tile];
    if (tile == MV_TILE_CANNON_NECK)
        return 'b';
    if (tile == MV_TILE_ROCK && row < FLOOR_ROW)
        return '#';
    return (char)(traits.ledge ? '%' : traits.scenery != MV_SEEN_NOTHING ? 'X' : '|');
}

char mv_glyph_of_spawn(mv_kind kind)
{
    const char *glyph = "gGrRkKyYT";
    while (glyph[1] && mv_legend[(uint8_t)*glyph].spawn != kind)
        glyph++;
    return *glyph;
}
