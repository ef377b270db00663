/* A level is a row of zones. The order of the draws is the benchmark's, and may not change. */
#include "level/generator.h"

#include <string.h>

#include "level/java_random.h"
#include "level/rows.h"

enum { ENDING_WIDTH = 64, EXIT_OFFSET = 8, WIDEST_GAP_ZONE = 12, FIRST_ROOFED_COLUMN = 5 };

typedef struct builder {
    mv_level_spec spec;
    mv_terrain terrain;
    mv_java_random random;
} builder;

static int draw(builder *b, int bound)
{
    return mv_java_random_below(&b->random, bound);
}

static int draw_floor(builder *b)
{
    return MV_ROWS - 1 - draw(b, 4);
}

static void put(builder *b, int x, int row, mv_tile tile)
{
    if (mv_terrain_holds(b->terrain, x, row))
        b->terrain.columns[x].tiles[row] = (uint8_t)tile;
}

/* Columns `from` up to `to`, and rows `top` up to `end`. */
static void put_box(builder *b, int from, int to, int top, int end, mv_tile tile)
{
    typedef int8_t numbers __attribute__((vector_size(sizeof(mv_rows))));
    const numbers row = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    const mv_rows inside = (mv_rows)((row >= (int8_t)top) & (row < (int8_t)end));
    mv_column *columns = b->terrain.columns;
    for (int x = from, last = mv_min(to - 1, b->terrain.last); x <= last; x++)
        mv_rows_put(&columns[x], (mv_rows_of(&columns[x]) & ~inside) | (inside & (uint8_t)tile));
}

static void put_rows(builder *b, int x, int top, int end, mv_tile tile)
{
    put_box(b, x, x + 1, top, end, tile);
}

static void put_spawn(builder *b, int x, int row, int kind)
{
    if (mv_terrain_holds(b->terrain, x, row))
        mv_column_set_spawn(&b->terrain.columns[x], row, kind);
}

static void fill(builder *b, int from, int to, int floor)
{
    put_box(b, from, to, floor, MV_ROWS, MV_TILE_EARTH);
}

static void add_enemies(builder *b, int from, int to, int row)
{
    static const mv_kind walkers[][2] = {
        {MV_RED_KOOPA, MV_WINGED_RED_KOOPA},
        {MV_GREEN_KOOPA, MV_WINGED_GREEN_KOOPA},
        {MV_GOOMBA, MV_WINGED_GOOMBA},
        {MV_SPIKY, MV_WINGED_SPIKY},
    };
    enum { GOOMBAS = 2, ALL_BUT_SPIKIES = 3, ODDS = 35 };
    const int difficulty = b->spec.difficulty;
    for (int x = from; x < to; x++) {
        if (draw(b, ODDS) > difficulty)
            continue;
        int walker = draw(b, MV_COUNT(walkers));
        if (difficulty == 0)
            walker = GOOMBAS;
        else if (difficulty < 3)
            walker = draw(b, ALL_BUT_SPIKIES);
        const bool winged = draw(b, ODDS) < difficulty;
        put_spawn(b, x, row, walkers[walker][winged]);
    }
}

static mv_tile draw_block(builder *b, bool outermost)
{
    if (!outermost && draw(b, 3) == 0)
        return draw(b, 4) == 0 ? MV_TILE_QUESTION_POWERUP : MV_TILE_QUESTION_COIN;
    if (draw(b, 4) == 0)
        return draw(b, 4) == 0 ? MV_TILE_BRICK_POWERUP : MV_TILE_BRICK_COIN;
    return MV_TILE_BRICK;
}

static void decorate(builder *b, int from, int to, int floor)
{
    add_enemies(b, from + 1, to - 1, floor - 1);

    int left = from + 1 + draw(b, 4);
    int right = to - 1 - draw(b, 4);
    if (floor > 2 && right - left > 1)
        for (int x = left; x < right; x++)
            put(b, x, floor - 2, MV_TILE_COIN);

    left = from + 1 + draw(b, 4);
    right = to - 1 - draw(b, 4);
    if (floor > 4 && right - left > 2)
        for (int x = left; x < right; x++)
            put(b, x, floor - 4, draw_block(b, x == from + 1 || x == to - 2));
}

/* Each zone is built from column `start`, and returns how far the next one starts from there. */

static int build_opening(builder *b)
{
    draw(b, 10);
    const int width = 10 + draw(b, 5);
    fill(b, 0, width, draw_floor(b));
    return width;
}

static int build_flat(builder *b, int start)
{
    const int width = 2 + draw(b, 10);
    const int floor = draw_floor(b);
    fill(b, start, start + width, floor);
    if (width > 5)
        decorate(b, start, start + width, floor);
    return width;
}

/* A hill stands behind all that is there already. */
static void paint_hill(builder *b, int left, int width, int top, int floor)
{
    for (int x = left; x < left + width; x++) {
        const int side = x == left ? -1 : x == left + width - 1 ? 1 : 0;
        for (int row = top; row < floor; row++) {
            const mv_tile before = b->terrain.columns[x].tiles[row];
            if (before == MV_TILE_EMPTY)
                put(b, x, row, (row == top ? MV_TILE_HILL_TOP : MV_TILE_HILL) + side);
            else if (before == MV_TILE_HILL_TOP_LEFT)
                put(b, x, row, MV_TILE_HILL_TOP_LEFT_ON_HILL);
            else if (before == MV_TILE_HILL_TOP_RIGHT)
                put(b, x, row, MV_TILE_HILL_TOP_RIGHT_ON_HILL);
        }
    }
}

static int build_hills(builder *b, int start)
{
    const int width = 10 + draw(b, 10);
    const int floor = draw_floor(b);
    fill(b, start, start + width, floor);
    add_enemies(b, start + 1, start + width - 1, floor - 1);

    uint32_t hill_edges = 0;
    bool last = false;
    for (int top = floor; !last;) {
        top -= 2 + draw(b, 3);
        if (top <= 0)
            break;
        const int span = 3 + draw(b, 5);
        const int offset = 1 + draw(b, width - span - 2);
        if (hill_edges & (3U << (offset - 1) | 3U << (offset + span)))
            break;
        hill_edges |= 1U << offset | 1U << (offset + span);

        const int left = start + offset;
        add_enemies(b, left, left + span, top - 1);
        last = draw(b, 4) == 0;
        if (last)
            decorate(b, left - 1, left + span + 1, top);
        paint_hill(b, left, span, top, floor);
    }
    return width;
}

static int build_pipes(builder *b, int start)
{
    const int width = 5 + draw(b, 10);
    const int floor = draw_floor(b);
    int pipe = start + 1 + draw(b, 4);
    int top = floor - 2 - draw(b, 2);
    fill(b, start, start + width, floor);
    for (int x = start; x < start + width; x++) {
        if (x > pipe + 1) {
            pipe += 3 + draw(b, 4);
            top = floor - 2 - draw(b, 2);
        }
        if (pipe >= start + width - 2)
            pipe += 10;
        if (x == pipe && draw(b, 11) <= b->spec.difficulty)
            put_spawn(b, x, top, MV_PLANT);
        if (x == pipe || x == pipe + 1) {
            put(b, x, top, x == pipe ? MV_TILE_PIPE_TOP_LEFT : MV_TILE_PIPE_TOP_RIGHT);
            put_rows(b, x, top + 1, floor, x == pipe ? MV_TILE_PIPE_LEFT : MV_TILE_PIPE_RIGHT);
        }
    }
    return width;
}

static int build_gap(builder *b, int start)
{
    const bool stretched = b->spec.edition == MV_EDITION_2010;
    const int bank = 2 + draw(b, 4);
    int width = 2 * bank + 2 + draw(b, 2);
    if (stretched) {
        mv_java_random_any(&b->random);
        width += 1 + mv_java_random_any(&b->random) % b->spec.difficulty;
    }
    const bool stairs = draw(b, 3) == 0;
    const int floor = draw_floor(b);
    for (int i = 0; i < width; i++) {
        if (i >= bank && i < width - bank)
            continue;
        fill(b, start + i, start + i + 1, floor);
        if (stairs)
            put_rows(b, start + i, floor - (i < bank ? i - 1 : width - i - 2), floor, MV_TILE_ROCK);
    }
    if (!stretched)
        return width;
    return width < 0 ? 1 : mv_min(width, WIDEST_GAP_ZONE);
}

static int build_cannons(builder *b, int start)
{
    const int width = 2 + draw(b, 10);
    const int floor = draw_floor(b);
    int cannon = start + 1 + draw(b, 4);
    fill(b, start, start + width, floor);
    for (int x = start; x < start + width; x++) {
        if (x > cannon)
            cannon += 2 + draw(b, 4);
        if (cannon == start + width - 1)
            cannon += 10;
        const int top = floor - 1 - draw(b, 4);
        if (x == cannon) {
            put(b, x, top, MV_TILE_MUZZLE);
            put_rows(b, x, top + 1, mv_min(top + 2, floor), MV_TILE_CANNON_NECK);
            put_rows(b, x, top + 2, floor, MV_TILE_CANNON_POST);
        }
    }
    return width;
}

static int build_any_zone(builder *b, int start)
{
    const int difficulty = b->spec.difficulty;
    const struct {
        int (*build)(builder *, int);
        int weight;
    } zones[] = {
        {build_flat, 20},
        {build_hills, b->spec.type == MV_OVERGROUND ? 10 : 0},
        {build_pipes, 2 + difficulty},
        {build_gap, (b->spec.edition == MV_EDITION_2010 ? 3 : 2) * difficulty},
        {build_cannons, mv_max(0, 5 * difficulty - 10)},
    };
    int total = 0;
    for (int i = 0; i < MV_COUNT(zones); i++)
        total += zones[i].weight;
    int zone = 0;
    for (int ticket = draw(b, total); zone < MV_COUNT(zones) - 1 && ticket >= zones[zone].weight;)
        ticket -= zones[zone++].weight;
    return zones[zone].build(b, start);
}

static void build_roof(builder *b)
{
    put_rows(b, 0, 0, MV_ROWS, MV_TILE_EARTH);
    for (int x = FIRST_ROOFED_COLUMN; x < b->spec.length;) {
        const int depth = draw(b, 4);
        const int end = x + 5 + draw(b, 4);
        put_box(b, x, end, 0, depth + 1, MV_TILE_EARTH);
        x = end;
    }
}

mv_cell mv_level_generate(const mv_level_spec *spec, mv_column *columns)
{
    builder b = {*spec, {columns, 0, spec->length - 1}, mv_java_random_seeded(spec->seed)};
    memset(columns, 0, (size_t)spec->length * sizeof *columns);

    int built = build_opening(&b);
    while (built < spec->length - ENDING_WIDTH)
        built += build_any_zone(&b, built);
    const mv_cell exit = {built + EXIT_OFFSET, draw_floor(&b)};
    fill(&b, built, spec->length, exit.y);
    if (spec->type != MV_OVERGROUND)
        build_roof(&b);
    return exit;
}
