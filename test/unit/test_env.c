/* Stepping the game through the public calls. */
#include <limits.h>
#include <math.h>

#include "calls.h"

/* Plays the env's two worlds to their ends, and adds up the rewards. */
static void play_out(mv_env *env, const mv_agent *agent, mv_keys memories[2], int steps,
                     double sums[2])
{
    for (bool ended[2] = {false}; steps-- > 0 && !(ended[0] && ended[1]);) {
        mv_keys keys[2];
        double rewards[2];
        for (int world = 0; world < 2; world++) {
            const mv_observation *seen;
            OK(mv_env_observe(env, world, &seen, &error));
            keys[world] = agent->decide(agent->self, &memories[world], seen);
        }
        OK(mv_env_step(env, keys, rewards, ended, &error));
        sums[0] += rewards[0];
        sums[1] += rewards[1];
    }
}

TEST(an_env_and_its_clone_play_as_the_suite_does_in_both_editions)
{
    mv_genome *genome;
    mv_agent agent;
    OK(mv_genome_load("hand-v1", NULL, &genome, &error));
    OK(mv_agent_make(genome, &agent, &error));
    assert_int_equal(agent.memory_size, sizeof(mv_keys));
    mv_suite suite = mv_suite_paper();
    for (suite.edition = MV_EDITION_2009; suite.edition <= MV_EDITION_2010; suite.edition++) {
        mv_outcome expected[MV_MAX_LEVELS], outcome;
        OK(mv_suite_play(&suite, &agent, 5, expected, &error));
        mv_env *envs[2];
        mv_keys memories[2][2] = {{0}};
        double sums[2][2] = {{0}};
        OK(mv_env_new(2, &envs[0], &error));
        for (int world = 0; world < 2; world++)
            OK(mv_env_reset(envs[0], world, &suite, world, 5, &error));
        play_out(envs[0], &agent, memories[0], 20, sums[0]);
        OK(mv_env_outcome(envs[0], 0, &outcome, &error));
        assert_int_equal(outcome.ending, MV_NOT_ENDED);
        OK(mv_env_clone(envs[0], &envs[1], &error));
        memcpy(memories[1], memories[0], sizeof memories[0]);
        memcpy(sums[1], sums[0], sizeof sums[0]);

        for (int i = 0; i < 2; i++) {
            play_out(envs[i], &agent, memories[i], INT_MAX, sums[i]);
            for (int world = 0; world < 2; world++) {
                OK(mv_env_outcome(envs[i], world, &outcome, &error));
                assert_same(&outcome, &expected[world], 1);
                assert_true(fabs(sums[i][world] - mv_outcome_fitness(&outcome, &suite.weights)) <
                            1e-9);
            }
            REFUSED(mv_env_step(envs[i], memories[i], NULL, NULL, &error),
                    "every episode has ended");
            mv_env_free(envs[i]);
        }
    }
    mv_agent_free(&agent);
    mv_genome_free(genome);
}

TEST(an_env_refuses_bad_worlds_levels_and_keys)
{
    mv_suite suite = mv_suite_paper();
    mv_env *env;
    REFUSED(mv_env_new(0, &env, &error), "world_count");
    OK(mv_env_new(1, &env, &error));
    REFUSED(mv_env_step(env, &(mv_keys){0}, NULL, NULL, &error), "not been reset");
    REFUSED(mv_env_reset(env, 1, &suite, 0, 0, &error), "'world' is 1");
    REFUSED(mv_env_reset(env, 0, &suite, 12, 0, &error), "'level' is 12");
    OK(mv_env_reset(env, 0, &suite, 11, 0, &error));
    REFUSED(mv_env_step(env, &(mv_keys){32}, NULL, NULL, &error), "not 0 to 31");
    suite.length = 3;
    REFUSED(mv_env_reset(env, 0, &suite, 0, 0, &error), "length");
    REFUSED(mv_suite_play(&suite, &(mv_agent){0}, 0, &(mv_outcome){0}, &error), "decide");
    mv_env_free(env);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_env_and_its_clone_play_as_the_suite_does_in_both_editions),
        cmocka_unit_test(an_env_refuses_bad_worlds_levels_and_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
