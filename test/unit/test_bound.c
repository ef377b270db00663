/* The bound behind `unwinnable`, on seeded random levels: nobody ever gets past it. */
#include <stdlib.h>

#include "base/hash.h"
#include "check.h"
#include "judge/bound.h"
#include "judge/search.h"
#include "level/read.h"
#include "planner/astar.h"
#include "play/loop.h"

enum { WIDTH = 48, LEVELS = 150, NODES = 30000, MOST_KEYS = 2000, WANDERS = 20 };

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
    for (int x = 0, height = 2; x < WIDTH; height = draw(3) ? draw(draw(4) ? 9 : rows + 1) : 0) {
        const char ground = one_of("XXXXXS%");
        for (const int end = mv_min(x + 1 + draw(height ? 7 : 16), WIDTH); x < end; x++)
            for (int row = rows - height; row < rows; row++)
                text[row * line + x] = ground;
    }
    const char *things = draw(2) ? "XXS%Q2" : "XXXSSS%Q?U21gGkKrRyBT";
    for (int count = draw(14); count > 0; count--)
        text[draw(rows) * line + draw(WIDTH)] = one_of(things);
    for (int row = 0; row < rows; row++)
        text[row * line + WIDTH] = '\n';
    return (size_t)rows * line;
}

static mv_keys wander(void *self, void *memory, const mv_observation *seen)
{
    (void)self;
    (void)seen;
    mv_keys *held = memory;
    if (draw(5) == 0)
        *held = (mv_keys)draw(MV_ALL_KEYS + 1) & (draw(3) ? ~(mv_keys)MV_KEY_LEFT : MV_ALL_KEYS);
    return *held;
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
    assert_int_equal(mv_bound_reach(start, &last, NULL), MV_OK);
    if (last == start->state.exit_x)
        return false;
    const float limit = (float)((last + 1) * MV_CELL - MV_MARIO_HALF_WIDTH);
    uint8_t keys[MOST_KEYS];
    mv_attempt attempt = {keys, MOST_KEYS};
    for (int pass = 0; pass < MV_SEARCH_PASSES; pass++)
        assert_int_equal(mv_search_pass(start, pass, NODES, &attempt, NULL, NULL), MV_OK);
    assert_true(attempt.furthest < limit);
    assert_true(furthest_of(astar, start) < limit);
    for (int i = 0; i < WANDERS; i++)
        assert_true(furthest_of(&(mv_agent){wander, NULL, sizeof(mv_keys)}, start) < limit);
    return true;
}

TEST(nobody_gets_past_the_bound)
{
    const mv_agent astar = mv_astar_agent();
    mv_world *start = mv_world_alloc(WIDTH + MV_RUN_OUT);
    int proved = 0;
    for (int i = 0; i < LEVELS; i++) {
        char text[MV_MAX_ROWS * (WIDTH + 1)];
        mv_level_list *list = mv_level_list_new(NULL);
        assert_int_equal(mv_level_read(text, draw_level(text), "level", true, list, MV_TRAINING,
                                       &(unsigned){0}, NULL),
                         MV_OK);
        const mv_episode_spec spec = mv_episode_spec_listed(
            (mv_episode_spec){{MV_EDITION_2019}, 6, draw(4) ? MV_SMALL : MV_FIRE, true}, list);
        mv_world_start(start, &spec);
        proved += check_level(start, &astar);
        mv_level_list_release(list);
    }
    assert_in_range(proved, LEVELS / 10, LEVELS * 9 / 10);
    free(start);
    free(astar.self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(nobody_gets_past_the_bound)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
