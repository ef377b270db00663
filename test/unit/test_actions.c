/* Each high-level action does its job, on a scene built for it.  */
#include "check.h"
#include "stage.h"

static bool has_won(const mv_state *state)
{
    return state->phase == MV_ENDED && state->ending == MV_WON;
}

static bool has_stomped(const mv_state *state)
{
    return state->kills.stomp > 0;
}

static bool has_burnt(const mv_state *state)
{
    return state->kills.fire > 0;
}

static bool has_killed_by_thrown_shell(const mv_state *state)
{
    /* A shell that kills while it is carried counts twice. */
    return state->kills.shell == 1 && state->kills.total == state->kills.stomp + 1;
}

static bool is_carrying(const mv_state *state)
{
    return state->mario.carrying;
}

static bool is_large(const mv_state *state)
{
    return state->mario.mode == MV_LARGE;
}

static bool has_fire(const mv_state *state)
{
    return state->mario.mode == MV_FIRE;
}

static bool is_wall_jumping(const mv_state *state)
{
    return state->mario.jump < 0;
}

static bool stands(const mv_state *state)
{
    return state->mario.on_ground;
}

/* He does it, and is none the worse. */
static void expect(const char *agent, const char *action, mv_mode mode, const char *picture,
                   bool (*done)(const mv_state *))
{
    stage s;
    stage_open(&s, picture, mode, agent, action);
    assert_true(stage_play(&s, 300, done));
    assert_true(stage_state(&s)->mario.mode >= mode);
    assert_true(mv_episode_is_running(&s.episode) || has_won(stage_state(&s)));
    stage_close(&s);
}

static void progress_clears_a_pit_and_a_pipe(void **agent)
{
    expect(*agent, "progress", MV_SMALL,
           "                      []  \n"
           "                      []  \n"
           " M                    []  \n"
           "##########     ###########\n",
           has_won);
}

static void progress_takes_a_run_up_before_a_wide_pit(void **agent)
{
    expect(*agent, "progress", MV_SMALL,
           "           M          \n"
           "############         #\n",
           has_won);
}

static void attack_stomps_a_goomba(void **agent)
{
    expect(*agent, "attack", MV_SMALL,
           "   M     g    \n"
           "##############\n",
           has_stomped);
}

static void attack_shoots_a_plant(void **agent)
{
    expect(*agent, "attack", MV_FIRE,
           "          P]  \n"
           "    M     []  \n"
           "##############\n",
           has_burnt);
}

static void attack_throws_a_shell_at_a_spiky(void **agent)
{
    stage s;
    stage_open(&s,
               "    M    k          s  \n"
               "#######################\n",
               MV_LARGE, *agent, "attack");
    assert_true(stage_play(&s, 100, is_carrying));
    assert_true(stage_play(&s, 100, has_killed_by_thrown_shell));
    assert_int_equal(stage_state(&s)->mario.mode, MV_LARGE);
    stage_close(&s);
}

static void evade_gains_high_ground_and_waits(void **agent)
{
    stage s;
    stage_open(&s,
               "    ====        \n"
               "                \n"
               "         M    s \n"
               "################\n",
               MV_SMALL, *agent, "evade");
    stage_play(&s, 40, NULL);
    for (int step = 0; step < 40; step++) {
        assert_true(stage_play(&s, 1, stands));
        assert_int_equal(mv_cell_of(stage_state(&s)->mario.body.y), 10);
    }
    stage_close(&s);
}

static void powerup_bumps_a_block_and_takes_what_comes_out(void **agent)
{
    static const char picture[] = "        B!B     \n"
                                  "                \n"
                                  "                \n"
                                  "#    M         #\n"
                                  "################\n";
    expect(*agent, "powerup", MV_SMALL, picture, is_large);
    expect(*agent, "powerup", MV_LARGE, picture, has_fire);
}

static void mario_wall_jumps_out_of_a_pit(void **agent)
{
    stage s;
    stage_open(&s,
               "########M  ###\n"
               "########   ###\n"
               "########   ###\n"
               "########   ###\n",
               MV_SMALL, *agent, "progress");
    assert_true(stage_play(&s, 20, is_wall_jumping));
    assert_true(stage_play(&s, 60, stands));
    assert_int_equal(mv_cell_of(stage_state(&s)->mario.body.y), 10);
    stage_close(&s);
}

static void attack_shoots_a_goomba(void **agent)
{
    expect(*agent, "attack", MV_FIRE,
           " M            g g g \n"
           "####################\n",
           has_burnt);
}

static bool stands_six_cells_back(const mv_state *state)
{
    return stands(state) && mv_cell_of(state->mario.body.x) <= 6;
}

static void backtrack_goes_back_for_a_run_up(void **agent)
{
    expect(*agent, "backtrack", MV_SMALL,
           "            M   \n"
           "#############  #\n",
           stands_six_cells_back);
}

static bool stands_on_row_11(const mv_state *state)
{
    return stands(state) && mv_cell_of(state->mario.body.y) == 10;
}

static void climb_gains_the_highest_place(void **agent)
{
    expect(*agent, "climb", MV_SMALL,
           "   ==         \n"
           "          #   \n"
           "       M  #   \n"
           "##############\n",
           stands_on_row_11);
}

/* The far side is ten cells off and lower, but that shows only once he has jumped. */
static void leap_risks_a_pit_that_scout_does_not(void **agent)
{
    static const char picture[] = "  M                     \n"
                                  "#####                   \n"
                                  "#####          #########\n";
    expect(*agent, "leap", MV_SMALL, picture, has_won);
    stage s;
    stage_open(&s, picture, MV_SMALL, *agent, "scout");
    assert_false(stage_play(&s, 100, has_won));
    assert_true(mv_episode_is_running(&s.episode));
    stage_close(&s);
}

TEST(astar_passes_a_wide_pit_and_a_crowd_unhurt)
{
    expect("astar", NULL, MV_SMALL,
           "                              P]    C   \n"
           "           M            sGsKs []    |   \n"
           "############         ###################\n",
           has_won);
}

#define FOR(agent, test)                                      \
    {                                                         \
#test " (" agent ")", test, NULL, NULL, "hand-" agent \
    }

int main(void)
{
    const struct CMUnitTest tests[] = {
        FOR("v2", progress_clears_a_pit_and_a_pipe),
        FOR("v2", progress_takes_a_run_up_before_a_wide_pit),
        FOR("v2", attack_stomps_a_goomba),
        FOR("v2", attack_shoots_a_plant),
        FOR("v2", attack_throws_a_shell_at_a_spiky),
        FOR("v2", evade_gains_high_ground_and_waits),
        FOR("v2", powerup_bumps_a_block_and_takes_what_comes_out),
        FOR("v2", mario_wall_jumps_out_of_a_pit),
        FOR("v3", progress_clears_a_pit_and_a_pipe),
        FOR("v3", attack_stomps_a_goomba),
        FOR("v3", attack_shoots_a_goomba),
        FOR("v3", powerup_bumps_a_block_and_takes_what_comes_out),
        FOR("v3", mario_wall_jumps_out_of_a_pit),
        FOR("v3", backtrack_goes_back_for_a_run_up),
        FOR("v3", climb_gains_the_highest_place),
        FOR("v3", leap_risks_a_pit_that_scout_does_not),
        cmocka_unit_test(astar_passes_a_wide_pit_and_a_crowd_unhurt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
