#include "level/framework.h"

#include "game/mario.h"
#include "level/legend.h"

enum { POLE_HEIGHT = 11 };

static bool is_ground(const mv_level *level, int x, int row)
{
    const char glyph = mv_level_glyph(level, x, row);
    return glyph && strchr("X#@!BCQ<>[]?SUD%tT", glyph);
}

/* The last such mark; or else, in column `x`, the cell on top of the lowest run of ground. */
static mv_cell find(const mv_level *level, char mark, int x)
{
    const int width = level->shape.width, rows = mv_level_text_rows(&level->shape);
    const char *text = (const char *)level->columns;
    for (int i = width * rows - 1; i >= 0; i--)
        if (text[i] == mark)
            return (mv_cell){i % width, i / width};
    int row = rows - 1;
    while (row >= 0 && !is_ground(level, x, row))
        row--;
    while (row >= 0 && is_ground(level, x, row))
        row--;
    return (mv_cell){x, row};
}

void mv_framework_find_ends(mv_level *level)
{
    mv_level_shape *s = &level->shape;
    const mv_cell start = find(level, 'M', 0), exit = find(level, 'F', s->width - 1);
    *s = (mv_level_shape){s->width, start.x, start.y, exit.x, exit.y, s->is_drawn};
}

static bool is_t(const mv_level *level, int x, int row)
{
    const char glyph = mv_level_glyph(level, x, row);
    return glyph == 't' || glyph == 'T';
}

static bool is_left_half(int tile)
{
    return tile == MV_TILE_PIPE_TOP_LEFT || tile == MV_TILE_PIPE_LEFT;
}

static void put_spawn(mv_tall_column *column, int row, int kind)
{
    column->spawns[row] = (uint8_t)kind;
    column->spawn_rows |= (uint32_t)(kind != 0) << row;
}

/* A pipe that is one cell wide is kept as a right half, so that nothing pairs with it. */
static int pipe_tile(const mv_level *level, mv_tall_column *column, int x, int row)
{
    const bool is_lone =
        x > 0 && x < level->shape.width - 1 && !is_t(level, x - 1, row) && !is_t(level, x + 1, row);
    const bool has_left_half = x > 0 && is_left_half(column[-1].tiles[row]);
    const bool is_top = !is_t(level, x, row - 1);
    if (is_lone && has_left_half && !is_top)
        return MV_TILE_HILL; /* the framework gives it a picture that does not block */
    if (is_lone || has_left_half)
        return is_top ? MV_TILE_PIPE_TOP_RIGHT : MV_TILE_PIPE_RIGHT;
    if (is_top && mv_level_glyph(level, x, row) == 'T')
        put_spawn(column, row, MV_PLANT);
    return is_top ? MV_TILE_PIPE_TOP_LEFT : MV_TILE_PIPE_LEFT;
}

static int tile_of(const mv_level *level, mv_tall_column *column, int x, int row)
{
    const char glyph = mv_level_glyph(level, x, row);
    switch (glyph) {
    case 't':
    case 'T':
        return pipe_tile(level, column, x, row);
    case '*':
        return mv_level_glyph(level, x, row - 1) == '*' || mv_level_glyph(level, x, row - 2) == '*'
                   ? MV_TILE_CANNON_POST
                   : MV_TILE_MUZZLE;
    case 'L':
        return MV_TILE_BRICK_LIFE;
    case '1':
        return MV_TILE_HIDDEN_LIFE;
    case '2':
        return MV_TILE_HIDDEN_COIN;
    default:
        put_spawn(column, row, mv_legend[(uint8_t)glyph].spawn);
        return mv_legend[(uint8_t)glyph].tile;
    }
}

static void lay_out(const mv_level *level, mv_tall_terrain terrain)
{
    memset(terrain.columns, 0, (size_t)level->shape.width * sizeof *terrain.columns);
    const char *glyph = (const char *)level->columns;
    for (int row = 0; row < terrain.rows; row++)
        for (int x = 0; x <= terrain.last; x++)
            if (*glyph++ != '-')
                mv_tall_column_set(&terrain.columns[x], row,
                                   tile_of(level, &terrain.columns[x], x, row));

    /* The exit's pole takes the place of what is there. */
    const int top = mv_max(1, level->shape.exit_y - POLE_HEIGHT);
    for (int row = top; row <= mv_max(top, level->shape.exit_y); row++)
        mv_tall_column_set(&terrain.columns[level->shape.exit_x], row, MV_TILE_EMPTY);
}

void mv_framework_start(mv_world *world, const mv_level *level, int time_limit, mv_mode mode,
                        bool creatures)
{
    const mv_level_shape *s = &level->shape;
    world->state = (mv_state){
        .timer = mv_framework_timer(time_limit),
        .mario = mv_mario_new(mode),
        .scanned_to = -1,
        .edition = MV_EDITION_2019,
        .length = (int16_t)(s->width + MV_RUN_OUT),
        .exit_x = (int16_t)s->exit_x,
        .exit_y = (int8_t)s->exit_y,
        .is_drawn = true,
        .creatures = creatures,
        .framework.extra_rows = (int8_t)(mv_level_text_rows(s) - MV_ROWS),
    };
    world->state.mario.body =
        (mv_body){(float)(s->start_x * MV_CELL + 8), (float)(s->start_y * MV_CELL + MV_CELL - 1)};
    memset(&mv_world_framework(world)->log, 0, sizeof(mv_step_log));
    lay_out(level, mv_world_tall_terrain(world));

    mv_column run_out = {.tiles[MV_ROWS - 1] = MV_TILE_ROCK};
    mv_column_index(&run_out, MV_EDITION_2019);
    for (int x = 0; x < s->width; x++)
        mv_world_mirror(world, x);
    for (int x = s->width; x < world->state.length; x++)
        world->columns[x] = run_out;
}
