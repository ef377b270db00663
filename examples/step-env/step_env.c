/* Stepping the game by hand. Before each move this tries every choice on a clone, which sees more
 * than an agent may: it shows the calls, and is no fair player.
 *
 *     cc step_env.c $(pkg-config --cflags --libs marevo) -o step-env
 */
#include <marevo/marevo.h>
#include <stdlib.h>

enum { RUN = MV_KEY_RIGHT | MV_KEY_SPEED, CHOICES = 4, HORIZON = 16, LOSS = -1000 };

static const mv_keys choices[CHOICES] = {RUN, RUN | MV_KEY_JUMP, MV_KEY_JUMP, MV_KEY_LEFT};
static mv_error error;

static void check(mv_status status)
{
    if (status != MV_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

/* The reward for holding the keys for a while, in a copy of the world. */
static double try_keys(const mv_env *env, mv_keys keys)
{
    mv_env *copy;
    check(mv_env_clone(env, &copy, &error));
    double sum = 0, reward;
    bool ended = false;
    for (int step = 0; step < HORIZON && !ended; step++) {
        check(mv_env_step(copy, &keys, &reward, &ended, &error));
        sum += reward;
    }
    mv_outcome outcome;
    check(mv_env_outcome(copy, 0, &outcome, &error));
    mv_env_free(copy);
    return ended && outcome.ending != MV_WON ? sum + LOSS : sum;
}

static mv_keys choose(const mv_env *env)
{
    const mv_observation *seen;
    check(mv_env_observe(env, 0, &seen, &error));
    const mv_seen_mario mario = mv_see_mario(seen);
    if (mario.on_ground && !mario.may_jump)
        return RUN; /* he has to let go of the key before he can jump again */
    int best = 0;
    double rewards[CHOICES];
    for (int i = 0; i < CHOICES; i++) {
        rewards[i] = try_keys(env, choices[i]);
        best = rewards[i] > rewards[best] ? i : best;
    }
    return choices[best];
}

int main(void)
{
    const mv_suite suite = mv_suite_paper();
    mv_env *env;
    check(mv_env_new(1, &env, &error));
    for (int level = 0; level < mv_suite_level_count(&suite); level++) {
        check(mv_env_reset(env, 0, &suite, level, 1, &error));
        double sum = 0, reward;
        for (bool ended = false; !ended; sum += reward) {
            const mv_keys keys = choose(env);
            check(mv_env_step(env, &keys, &reward, &ended, &error));
        }
        mv_outcome outcome;
        check(mv_env_outcome(env, 0, &outcome, &error));
        printf("level %2d: %-6s rewards %.1f, fitness %.1f\n", level,
               mv_ending_name(outcome.ending), sum, mv_outcome_fitness(&outcome, &suite.weights));
    }
    mv_env_free(env);
    return EXIT_SUCCESS;
}
