#include "level/print.h"

enum { STRIP_WIDTH = 80, RULER_STEP = 10 };

void mv_level_print_tiles(const mv_world *world, FILE *file)
{
    const mv_state *state = &world->state;
    fprintf(file, "exit %d %d\n", state->exit_x, state->exit_y);
    for (int row = 0; row < MV_ROWS; row++) {
        for (int x = 0; x < state->length; x++)
            fprintf(file, "%02x", world->columns[x].tiles[row]);
        fputc('\n', file);
    }
    for (int x = 0; x < state->length; x++)
        for (int row = 0; row < MV_ROWS; row++)
            if (mv_column_spawn(&world->columns[x], row))
                fprintf(file, "spawn %d %d %d\n", x, row, mv_column_spawn(&world->columns[x], row));
}

static char glyph_at(const mv_world *world, int x, int row)
{
    static const char creatures[] = "  gGrRkK sS P"; /* by mv_kind */
    static const char tiles[UINT8_MAX + 1] = {
        [MV_TILE_COIN] = 'o',           [MV_TILE_BRICK] = 'B',
        [MV_TILE_BRICK_COIN] = 'B',     [MV_TILE_BRICK_POWERUP] = '!',
        [MV_TILE_QUESTION_COIN] = '?',  [MV_TILE_QUESTION_POWERUP] = '!',
        [MV_TILE_PIPE_TOP_LEFT] = '[',  [MV_TILE_PIPE_LEFT] = '[',
        [MV_TILE_PIPE_TOP_RIGHT] = ']', [MV_TILE_PIPE_RIGHT] = ']',
        [MV_TILE_MUZZLE] = 'C',         [MV_TILE_CANNON_NECK] = '|',
        [MV_TILE_CANNON_POST] = '|',    [MV_TILE_HILL_LEFT] = '.',
        [MV_TILE_HILL] = '.',           [MV_TILE_HILL_RIGHT] = '.',
        [MV_TILE_EMPTY] = ' ',
    };
    const mv_column *column = &world->columns[x];
    const mv_tile tile = column->tiles[row];
    if (x == world->state.exit_x && row == world->state.exit_y - 1)
        return 'F';
    if (mv_column_spawn(column, row))
        return creatures[mv_column_spawn(column, row)];
    if (tiles[tile])
        return tiles[tile];
    return mv_tile_table[tile].ledge ? '=' : '#';
}

void mv_level_print_picture(const mv_world *world, FILE *file)
{
    for (int first = 0; first < world->state.length; first += STRIP_WIDTH) {
        const int end = mv_min(first + STRIP_WIDTH, world->state.length);
        for (int x = first; x < end; x += RULER_STEP)
            fprintf(file, "%-*d", x + RULER_STEP < end ? RULER_STEP : 0, x);
        fputc('\n', file);
        for (int row = 0; row < MV_ROWS; row++) {
            for (int x = first; x < end; x++)
                fputc(glyph_at(world, x, row), file);
            fputc('\n', file);
        }
        fputc('\n', file);
    }
    fputs("# ground  = ledge  . hill  B brick  ? question block  ! holds a power-up  o coin\n"
          "[] pipe  C cannon  F finish  P plant  g goomba  r red koopa  k green koopa\n"
          "s spiky  G R K S the same with wings\n",
          file);
}
