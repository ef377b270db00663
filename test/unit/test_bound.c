/* The bound behind `unwinnable`, on seeded random levels: nobody ever gets past it.
 * An argument gives their number. */
#include <math.h>
#include <stdlib.h>

#include "base/hash.h"
#include "check.h"
#include "game/actor.h"
#include "judge/bound.h"
#include "judge/search.h"
#include "level/read.h"
#include "planner/astar.h"
#include "play/loop.h"

enum { WIDTH = 48, NODES = 30000, MOST_KEYS = 2000 };
enum { PLACES = 512, WANDERS = 1500, WANDER_STEPS = 25 };

static int levels = 150;
static uint64_t stream;

static int draw(int end)
{
    stream = mv_hash_word(stream, 1);
    return (int)(stream % (uint64_t)end);
}

static char one_of(const char *glyphs)
{
    return glyphs[draw((int)strlen(glyphs))];
}

/* Ground with pits and walls near the limits of a jump, and a few things to climb, break or bounce
 * on. */
static size_t draw_level(char *text)
{
    const int rows = 12 + draw(9), line = WIDTH + 1;
    memset(text, '-', (size_t)rows * line);
    /* Most end in a void, so that there is a bound to hold him to. */
    const int width = draw(4) ? WIDTH / 2 : WIDTH;
    for (int x = 0, height = 2; x < width; height = draw(3) ? draw(draw(4) ? 9 : rows + 1) : 0) {
        const char ground = one_of("XXXXXS%");
        for (const int end = mv_min(x + 1 + draw(height ? 7 : 16), width); x < end; x++)
            for (int row = rows - height; row < rows; row++)
                text[row * line + x] = ground;
    }
    static const char *const kits[] = {"XXS%Q2", "XXXS%?U", "XXXS%QgkrGK",
                                       "XXXSSS%Q?U21LMgGkKrRyBT"};
    const char *things = kits[draw(MV_COUNT(kits))];
    for (int count = draw(draw(2) ? 14 : 90); count > 0; count--)
        text[draw(rows) * line + draw(width)] = one_of(things);
    for (int row = 0; row < rows; row++)
        text[row * line + WIDTH] = '\n';
    return (size_t)rows * line;
}

static void check_cell(uint64_t rows, int x, float y, const char *what)
{
    const int row = (int)floorf(y / MV_CELL);
    if (!(rows >> (MV_BOUND_SKY + row) & 1))
        fail_msg("%s in column %d, row %d", what, x, row);
}

static bool is_in_block(const mv_world *world, int x)
{
    const float y = world->state.mario.body.y, h = world->state.framework.mario_height;
    return mv_world_framework(world)->columns[x].solid &
           (mv_tall_bit(mv_cell_of(y)) | mv_tall_bit(mv_cell_of(y - h / 2)) |
            mv_tall_bit(mv_cell_of(y - h)));
}

/* Each step of the argument is checked, since the last one has slack that would hide a fault. */
static void check_world(const mv_world *world, const mv_reach *reach)
{
    const mv_state *state = &world->state;
    for (int side = -1; side <= 1; side += 2) {
        const float toe = (float)(side * MV_MARIO_HALF_WIDTH), y = state->mario.body.y;
        const int x = mv_cell_of(state->mario.body.x + toe);
        check_cell(reach[x].feet, x, y, "he is");
        if (is_in_block(world, x))
            check_cell(reach[x].wedged, x, y, "he is wedged");
    }
    for (const mv_actor *a = state->actors; a < state->actors + state->actor_count; a++) {
        const int x = (int)floorf(a->body.x / MV_CELL);
        if ((a->kind == MV_SHELL || mv_kind_is_stompable(a->kind)) && x >= 0 && x < WIDTH &&
            a->body.y < (float)((mv_world_rows(world) + 2) * MV_CELL))
            check_cell(reach[x].targets, x, a->body.y, "an enemy is");
    }
}

/* Random keys, each time from one of the places where he has been, so that he gets everywhere. */
static void explore(const mv_world *start, const mv_reach *reach)
{
    mv_world *places[PLACES], *world = mv_world_alloc(start->state.length);
    bool has_been[WIDTH][2 * MV_MAX_ROWS][2] = {0};
    int count = 0;
    for (int i = 0; i < WANDERS; i++) {
        mv_world_copy(world,
                      i == 0 || count == 0 ? start : places[count - 1 - draw(1 + draw(count))]);
        const mv_state *state = &world->state;
        mv_keys keys = 0;
        for (int step = 0; step < WANDER_STEPS; step++) {
            mv_world_step(world, keys);
            const mv_body *body = &state->mario.body;
            if (state->phase != MV_RUNNING || body->y > (float)(mv_world_rows(world) * MV_CELL))
                break;
            check_world(world, reach);
            bool *been = &has_been[mv_cell_of(body->x)][MV_BOUND_SKY + mv_cell_of(body->y)]
                                  [state->mario.mode != MV_SMALL];
            if (!*been && count < PLACES) {
                *been = true;
                mv_world_copy(places[count++] = mv_world_alloc(start->state.length), world);
            }
            if (step == 0 || draw(6) == 0)
                keys = (mv_keys)draw(MV_ALL_KEYS + 1) | (draw(2) ? MV_KEY_SPEED : 0);
        }
    }
    while (count > 0)
        free(places[--count]);
    free(world);
}

static float furthest_of(const mv_agent *agent, const mv_world *start)
{
    mv_episode episode = {0};
    assert_int_equal(mv_episode_begin(&episode, start, agent, NULL), MV_OK);
    assert_int_equal(mv_episode_finish(&episode, false, NULL, NULL), MV_OK);
    const float furthest = episode.furthest;
    mv_episode_free(&episode);
    return furthest;
}

/* Returns whether the bound is short of the exit. */
static bool check_level(const mv_world *start, const mv_agent *astar)
{
    int last;
    mv_reach reach[WIDTH];
    assert_int_equal(mv_bound_reach(start, &last, reach, NULL), MV_OK);
    if (last == start->state.exit_x)
        return false;
    const float limit = (float)((last + 1) * MV_CELL - MV_MARIO_HALF_WIDTH);
    uint8_t keys[MOST_KEYS];
    mv_attempt attempt = {keys, MOST_KEYS};
    for (int pass = 0; pass < MV_SEARCH_PASSES; pass++)
        assert_int_equal(mv_search_pass(start, pass, NODES, &attempt, NULL, NULL), MV_OK);
    assert_true(attempt.furthest < limit);
    assert_true(!astar || furthest_of(astar, start) < limit);
    explore(start, reach);
    return true;
}

TEST(nobody_gets_past_the_bound)
{
    const mv_agent astar = mv_astar_agent();
    mv_world *start = mv_world_alloc(WIDTH + MV_RUN_OUT);
    int proved = 0;
    for (int i = 0; i < levels; i++) {
        char text[MV_MAX_ROWS * (WIDTH + 1)];
        mv_level_list *list = mv_level_list_new(NULL);
        assert_int_equal(mv_level_read(text, draw_level(text), "level", true, list, MV_TRAINING,
                                       &(unsigned){0}, NULL),
                         MV_OK);
        const mv_episode_spec spec = mv_episode_spec_listed(
            (mv_episode_spec){{MV_EDITION_2019}, 20, draw(3) ? MV_SMALL : MV_FIRE, true}, list);
        mv_world_start(start, &spec);
        proved += check_level(start, i % 5 ? NULL : &astar);
        mv_level_list_release(list);
    }
    print_message("%d of %d levels are unwinnable\n", proved, levels);
    assert_in_range(proved, levels / 10, levels * 9 / 10);
    free(start);
    free(astar.self);
}

int main(int count, char **arguments)
{
    levels = count > 1 ? (int)strtol(arguments[1], NULL, 10) : levels;
    const struct CMUnitTest tests[] = {cmocka_unit_test(nobody_gets_past_the_bound)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
