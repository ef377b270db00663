/* Each quick way gives what the plain way beside it does, to the bit, on seeded random play. */
#include <stdlib.h>

#include "base/hash.h"
#include "check.h"
#include "game/glide.h"
#include "game/mario.h"
#include "level/start.h"
#include "planner/outlook.h"
#include "planner/planner.h"
#include "planner/v3/forecast.h"
#include "sensor/sense.h"

enum { LENGTH = 200, LEVELS = 36, STEPS = 400 };

static mv_episode_spec spec_of(int level)
{
    return (mv_episode_spec){
        {level % 2 ? MV_EDITION_2009 : MV_EDITION_2010, level % 3, 1 + level % 20, LENGTH, level},
        100,
        level / 3 % 3,
        true};
}

static uint64_t draw(void)
{
    static uint64_t count;
    return mv_hash_word(0, count++);
}

/* Never both left and right, and mostly onward. */
static mv_keys draw_keys(void)
{
    static const mv_keys ways[] = {MV_KEY_RIGHT, MV_KEY_RIGHT, MV_KEY_RIGHT, MV_KEY_RIGHT,
                                   MV_KEY_RIGHT, MV_KEY_LEFT,  MV_KEY_DOWN,  0};
    return ways[draw() % 8] | (draw() % 4 ? MV_KEY_JUMP : 0) | (draw() % 4 ? MV_KEY_SPEED : 0);
}

/* Shows every step of many episodes; `keys` are those of the step before. */
static void play(void (*check)(mv_world *world, int step, mv_keys keys))
{
    mv_world *world = mv_world_alloc(LENGTH);
    for (int level = 0; level < LEVELS; level++) {
        const mv_episode_spec spec = spec_of(level);
        mv_world_start(world, &spec);
        mv_keys keys = 0;
        for (int step = 0; step < STEPS; step++, keys = draw() % 3 ? keys : draw_keys()) {
            mv_world_step(world, keys);
            if (world->state.phase != MV_RUNNING)
                break;
            check(world, step, keys);
        }
    }
    free(world);
}

static int glides;

static void check_glide(mv_world *world, int step, mv_keys keys)
{
    (void)step;
    (void)keys;
    for (int i = 0; i < 8; i++) {
        mv_mario quick = world->state.mario;
        quick.body.vx = (float)(draw() % 3400) / 100 - 17;
        quick.body.vy = (float)(draw() % 520) / 10 - 26;
        mv_mario plain = quick;
        const mv_glide_end end =
            mv_glide((mv_collider){mv_world_terrain(world), NULL, &quick.body, MV_MARIO_HALF_WIDTH,
                                   mv_mario_height(&quick), MV_REHEARSING, &quick},
                     quick.body.vx, quick.on_ground);
        if (end != MV_NO_GLIDE) {
            mv_mario_probe_way(&plain, mv_world_terrain(world));
            assert_int_equal(end == MV_LANDED, plain.on_ground);
            glides++;
        }
        assert_memory_equal(&quick.body, &plain.body, sizeof quick.body);
    }
}

TEST(a_glide_ends_where_the_probes_would)
{
    play(check_glide);
    assert_true(glides > 10000);
}

static void check_senses(mv_world *world, int step, mv_keys keys)
{
    (void)keys;
    static mv_sense_memory memory;
    static mv_sensing all, one;
    if (step == 0)
        memory = (mv_sense_memory){0};
    mv_sense_look(&all, &memory, &(mv_observation){world});
    one = all;
    mv_sense_all(&all);
    assert_int_equal(all.unread, 0);
    for (int i = 0; i < 8; i++) {
        const int sensor = (int)(draw() % MV_BUILT_IN_SENSORS);
        assert_int_equal(mv_sense_read(&one, sensor), all.readings.of[sensor]);
    }
}

TEST(a_sensor_reads_the_same_whichever_were_asked_before)
{
    play(check_senses);
}

TEST(a_level_that_is_finished_on_the_way_plays_as_a_whole_one)
{
    mv_world *whole = mv_world_alloc(LENGTH), *lazy = mv_world_alloc(LENGTH);
    for (int level = 0; level < LEVELS; level++) {
        const mv_episode_spec spec = spec_of(level);
        mv_world_start(whole, &spec);
        mv_world_start_lazily(lazy, &spec);
        assert_true(lazy->raw.first < LENGTH / 4);
        while (whole->state.phase == MV_RUNNING) {
            const mv_keys keys = draw_keys();
            whole->state.mario.shield = lazy->state.mario.shield = 2; /* so that he gets far */
            mv_world_step(whole, keys);
            mv_world_step(lazy, keys);
            mv_world_keep_up(lazy);
            assert_memory_equal(&lazy->state, &whole->state, mv_state_size(&whole->state));
        }
        mv_world_finish(lazy);
        assert_memory_equal(lazy->columns, whole->columns, LENGTH * sizeof(mv_column));
    }
    free(whole);
    free(lazy);
}

#ifdef MV_WITH_LANES
MV_IN_LANES static void check_marios(mv_world *world, int step, mv_keys held)
{
    if (step % 4)
        return;
    const int first =
        mv_clamp(mv_cell_of(world->state.mario.body.x) - 10, 0, LENGTH - MV_STRIP_COLUMNS);
    mv_strip strip;
    mv_strip_lay(&strip, (mv_terrain){&world->columns[first], first, first + MV_STRIP_COLUMNS - 1});
    mv_marios all;
    mv_mario each[MV_LANES];
    mv_ints keys = mv_ints_of((int)held);
    mv_marios_fill(&all, &world->state.mario);
    for (int i = 0; i < 30; i++) {
        keys[draw() % MV_LANES] = (int)draw_keys();
        keys[draw() % MV_LANES] = (int)draw_keys();
        mv_marios_rehearse(&all, &strip, keys, mv_ints_of(-1));
        for (unsigned lane = 0; lane < MV_LANES; lane++) {
            mv_mario got;
            if (i == 0)
                each[lane] = world->state.mario;
            mv_mario_rehearse(&each[lane], strip.terrain, (mv_keys)keys[lane]);
            mv_marios_get(&all, lane, &got);
            assert_memory_equal(&got, &each[lane], sizeof got);
        }
    }
}

static void check_outlook(mv_world *world, int step, mv_keys keys)
{
    static mv_outlook_memory memory;
    static mv_outlook in_lanes, plain;
    if (step == 0)
        memory = (mv_outlook_memory){0};
    mv_outlook_update(&in_lanes, &memory, &(mv_observation){world}, keys & MV_KEY_JUMP);
    assert_true(in_lanes.uses_lanes);
    plain = in_lanes;
    plain.uses_lanes = false;
    for (int i = 0; i < 12; i++) {
        const int sensor =
            MV_HYBRID_SENSORS + (int)(draw() % (MV_OUTLOOK_SENSORS - MV_HYBRID_SENSORS));
        assert_int_equal(mv_outlook_read(&in_lanes, sensor), mv_outlook_read(&plain, sensor));
    }
}

static void check_search(mv_world *world, int step, mv_keys keys)
{
    static mv_world_model model;
    static mv_forecast forecast;
    static mv_planner planners[2];
    if (step == 0)
        memset(&model, 0, sizeof model);
    model.keys = (uint8_t)keys;
    mv_world_model_update(&model, &(mv_observation){world});
    if (step % 16)
        return;
    mv_map_guess(&model.map, 0);
    mv_forecast_begin(&forecast, &model);
    mv_problem problem = {.map = &model.map,
                          .start.mario = model.state.mario,
                          .target = mv_target_onward(&model.map, model.state.mario.body.x),
                          .budget = 400,
                          .shooting = draw() % 2,
                          .thorough = draw() % 2};
    mv_forecast_serve(&forecast, &problem);
    assert_non_null(problem.step_children);
    mv_plan plans[2] = {{0}};
    mv_planner_decide(&planners[0], &problem, &plans[0]);
    problem.step_children = NULL;
    mv_planner_decide(&planners[1], &problem, &plans[1]);
    assert_int_equal(planners[0].node_count, planners[1].node_count);
    assert_memory_equal(&plans[0], &plans[1], sizeof *plans);
    assert_memory_equal(planners[0].open, planners[1].open,
                        (size_t)planners[0].open_count * sizeof(uint64_t));
}
#endif

TEST(lanes_move_and_sense_and_search_as_plain_code_does)
{
    if (!mv_has_lanes())
        skip();
#ifdef MV_WITH_LANES
    play(check_marios);
    play(check_outlook);
    play(check_search);
#endif
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_glide_ends_where_the_probes_would),
        cmocka_unit_test(a_sensor_reads_the_same_whichever_were_asked_before),
        cmocka_unit_test(a_level_that_is_finished_on_the_way_plays_as_a_whole_one),
        cmocka_unit_test(lanes_move_and_sense_and_search_as_plain_code_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
