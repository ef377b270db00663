/* What no recording reaches. */
#include <stdlib.h>

#include "check.h"
#include "game/actor.h"
#include "game/block.h"
#include "game/collision.h"
#include "stage.h"

static const char room[] = "     B    \n"
                           "          \n"
                           "          \n"
                           " M        \n"
                           "##########\n";

TEST(drag_is_a_plain_multiplication_down_to_the_least_subnormal)
{
    for (uint32_t bits = 0; bits < 1U << 25; bits += bits < 100000 ? 1 : 37) {
        float vy;
        memcpy(&vy, &bits, sizeof vy);
        const float plain = vy * 0.85F, dragged = mv_drag(vy);
        assert_memory_equal(&plain, &dragged, sizeof plain);
    }
}

TEST(too_many_actors_are_an_error)
{
    stage s;
    stage_open(&s, room, MV_FIRE, "hand-v1", NULL);
    mv_state *state = stage_state(&s);
    while (state->actor_count < MV_MAX_ACTORS)
        state->actors[state->actor_count++] = mv_actor_new(MV_FLOWER, 200, 100, 1);
    mv_episode_step(&s.episode, MV_KEY_SPEED);
    mv_outcome outcome;
    mv_error error;
    assert_false(mv_episode_is_running(&s.episode));
    assert_int_equal(mv_episode_outcome(&s.episode, &outcome, &error), MV_FAILED);
    assert_non_null(strstr(error.message, "256 actors"));
    stage_close(&s);
}

TEST(a_bump_jolts_what_is_on_the_block)
{
    stage s;
    stage_open(&s, room, MV_SMALL, "hand-v1", NULL);
    mv_state *state = stage_state(&s);
    mv_step step = {state, mv_world_terrain(s.episode.world)};
    step.terrain.columns[5].tiles[9] = MV_TILE_COIN;
    state->actors[0] = mv_actor_new(MV_PLANT, 88, 159, 1);
    state->actors[1] = mv_actor_new(MV_MUSHROOM, 88, 159, 1);
    state->actors[2] = mv_actor_new(MV_GOOMBA, 100, 159, 1); /* just beside it */
    state->actor_count = 3;
    mv_block_bump(&step, 5, 10, false);
    assert_int_equal(state->coins, 1);
    assert_true(state->actors[0].life == MV_TUMBLING && state->actors[0].body.vx == -2);
    assert_true(state->actors[1].facing == -1 && state->actors[1].body.vy == -10);
    assert_int_equal(state->actors[2].life, MV_ALIVE);
    assert_int_equal(state->kills.total, 0);
    assert_int_equal(step.terrain.columns[5].tiles[10], MV_TILE_BRICK);
    stage_close(&s);
}

TEST(nothing_is_seen_past_the_view)
{
    stage s;
    stage_open(&s, room, MV_SMALL, "hand-v1", NULL);
    const mv_observation seen = {s.episode.world};
    assert_int_equal(mv_see_scene(&seen, MV_VIEW_REACH, 1), MV_SEEN_GROUND);
    assert_int_equal(mv_see_scene(&seen, MV_VIEW_REACH + 1, 1), MV_SEEN_NOTHING);
    assert_int_equal(mv_see_scene_column(&seen, MV_VIEW_REACH + 1), 0);
    stage_close(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drag_is_a_plain_multiplication_down_to_the_least_subnormal),
        cmocka_unit_test(too_many_actors_are_an_error),
        cmocka_unit_test(a_bump_jolts_what_is_on_the_block),
        cmocka_unit_test(nothing_is_seen_past_the_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
