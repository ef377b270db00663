#include <stdlib.h>

#include "cli/command.h"

enum { STRIP_WIDTH = 80, RULER_STEP = 10 };

static void print_tiles(const mv_world *world)
{
    const mv_state *state = &world->state;
    printf("exit %d %d\n", state->exit_x, state->exit_y);
    for (int row = 0; row < MV_ROWS; row++) {
        for (int x = 0; x < state->length; x++)
            printf("%02x", world->columns[x].tiles[row]);
        putchar('\n');
    }
    for (int x = 0; x < state->length; x++)
        for (int row = 0; row < MV_ROWS; row++)
            if (mv_column_spawn(&world->columns[x], row))
                printf("spawn %d %d %d\n", x, row, mv_column_spawn(&world->columns[x], row));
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

static void print_picture(const mv_world *world)
{
    for (int first = 0; first < world->state.length; first += STRIP_WIDTH) {
        const int end = mv_min(first + STRIP_WIDTH, world->state.length);
        for (int x = first; x < end; x += RULER_STEP)
            printf("%-*d", x + RULER_STEP < end ? RULER_STEP : 0, x);
        putchar('\n');
        for (int row = 0; row < MV_ROWS; row++) {
            for (int x = first; x < end; x++)
                putchar(glyph_at(world, x, row));
            putchar('\n');
        }
        putchar('\n');
    }
    puts("# ground  = ledge  . hill  B brick  ? question block  ! holds a power-up  o coin\n"
         "[] pipe  C cannon  F finish  P plant  g goomba  r red koopa  k green koopa\n"
         "s spiky  G R K S the same with wings");
}

static mv_status run(const arguments *a, mv_cluster *cluster, mv_error *error)
{
    (void)cluster;
    settings s;
    const mv_status status = settings_resolve(&a->values, &s, error);
    const mv_episode_spec spec = settings_episode(&s);
    const bool as_tiles = s.for_machines;
    settings_free(&s);
    MV_TRY(status);

    mv_world *world = mv_world_alloc(spec.level.length);
    if (!world)
        return MV_NO_MEMORY(error);
    mv_world_start(world, &spec);
    (as_tiles ? print_tiles : print_picture)(world);
    free(world);
    return MV_OK;
}

const command command_level = {
    .name = "level",
    .usage = "[OPTIONS]",
    .summary = "print a level",
    .bit = FOR_LEVEL,
    .run = run,
};
