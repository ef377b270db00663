#include "level/print.h"
#include "level/framework.h"
#include "level/legend.h"
#include "level/start.h"
#include <stdlib.h>

enum { STRIP_WIDTH = 80, RULER_STEP = 10 };

static void print_tiles(const mv_world *world, FILE *file)
{
    const mv_state *state = &world->state;
    fprintf(file, "exit %d %d\n", state->exit_x, state->exit_y);
    for (int row = 0; row < MV_ROWS; row++) {
        for (int x = 0; x < mv_world_width(world); x++)
            fprintf(file, "%02x", world->columns[x].tiles[row]);
        fputc('\n', file);
    }
    for (int x = 0; x < mv_world_width(world); x++)
        for (int row = 0; row < MV_ROWS; row++)
            if (mv_column_spawn(&world->columns[x], row))
                fprintf(file, "spawn %d %d %d\n", x, row, mv_column_spawn(&world->columns[x], row));
    if (state->is_drawn)
        fprintf(file, "start %d %d\n", mv_cell_of(state->mario.body.x),
                mv_cell_of(state->mario.body.y));
}

/* On a generated level he falls from the top, and so starts where he lands. */
static mv_cell start_of(const mv_world *world)
{
    const mv_body *body = &world->state.mario.body;
    mv_cell cell = {mv_cell_of(body->x), mv_cell_of(body->y)};
    while (!world->state.is_drawn && cell.y < MV_ROWS - 1 &&
           !(world->columns[cell.x].floor >> (cell.y + 1) & 1))
        cell.y++;
    return cell;
}

static char pipe_character(const mv_world *world, int x, int row)
{
    const mv_column *column = &world->columns[x];
    const mv_tile tile = column->tiles[row];
    if (tile != mv_pipe_tile(x > 0 ? column[-1].tiles[row] : MV_TILE_EMPTY,
                             row > 0 ? column->tiles[row - 1] : MV_TILE_EMPTY))
        return mv_glyph_of_tile(tile, row);
    column -= tile == MV_TILE_PIPE_TOP_RIGHT || tile == MV_TILE_PIPE_RIGHT;
    while (row > 0 && column->tiles[row] == MV_TILE_PIPE_LEFT)
        row--;
    return mv_column_spawn(column, row) == MV_PLANT ? 'T' : 't';
}

static char character_at(const mv_world *world, mv_cell start, int x, int row)
{
    const mv_column *column = &world->columns[x];
    const mv_tile tile = column->tiles[row];
    const int spawn = mv_column_spawn(column, row);
    if (x == start.x && row == start.y)
        return 'M';
    if (x == world->state.exit_x && row == world->state.exit_y - 1)
        return 'F';
    if (mv_tile_is_pipe(tile))
        return pipe_character(world, x, row);
    if (spawn && spawn != MV_PLANT && !mv_tile_table[tile].solid)
        return mv_glyph_of_spawn(spawn);
    return mv_glyph_of_tile(tile, row);
}

static void print_text(const mv_world *world, FILE *file)
{
    const mv_cell start = start_of(world);
    for (int row = 0; row < MV_ROWS; row++) {
        for (int x = 0; x < mv_world_width(world); x++)
            fputc(character_at(world, start, x, row), file);
        fputc('\n', file);
    }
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
    const mv_tile tile = mv_world_tile(world, x, row);
    if (x == world->state.exit_x &&
        row == world->state.exit_y - (world->state.edition != MV_EDITION_2019))
        return 'F';
    if (world->state.is_drawn && x == start_of(world).x && row == start_of(world).y)
        return 'M';
    if (mv_world_spawn(world, x, row))
        return creatures[mv_world_spawn(world, x, row)];
    if (tiles[tile])
        return tiles[tile];
    return mv_tile_table[tile].ledge ? '=' : '#';
}

static void print_picture(const mv_world *world, FILE *file)
{
    for (int first = 0; first < mv_world_width(world); first += STRIP_WIDTH) {
        const int end = mv_min(first + STRIP_WIDTH, mv_world_width(world));
        for (int x = first; x < end; x += RULER_STEP)
            fprintf(file, "%-*d", x + RULER_STEP < end ? RULER_STEP : 0, x);
        fputc('\n', file);
        for (int row = 0; row < mv_world_rows(world); row++) {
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

static void print_as_written(const mv_level *level, FILE *file)
{
    for (int row = 0; row < mv_level_text_rows(&level->shape); row++) {
        for (int x = 0; x < level->shape.width; x++)
            fputc(mv_level_glyph(level, x, row), file);
        fputc('\n', file);
    }
}

mv_status mv_level_print(const mv_episode_spec *spec, mv_level_format format, FILE *file,
                         mv_error *error)
{
    MV_TRY(mv_edition_check(spec->level.edition, spec->list, error));
    if (spec->level.edition == MV_EDITION_2019 && format != MV_AS_PICTURE) {
        if (format == MV_AS_TILES)
            return MV_REFUSE(error, "edition 2019 has no tile ids; take --format text");
        const mv_level level = mv_level_list_at(spec->list, spec->level.seed);
        print_as_written(&level, file);
        return MV_OK;
    }
    mv_world *world = mv_world_alloc(spec->level.length);
    if (!world)
        return MV_NO_MEMORY(error);
    mv_world_start(world, spec);
    (format == MV_AS_TILES  ? print_tiles
     : format == MV_AS_TEXT ? print_text
                            : print_picture)(world, file);
    free(world);
    return MV_OK;
}
