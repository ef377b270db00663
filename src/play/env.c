#include "marevo/env.h"

#include <stdlib.h>
#include <string.h>

#include "play/episode.h"
#include "play/suite.h"

typedef struct env_world {
    mv_episode episode; /* has no world until it is reset */
    mv_observation seen;
    mv_weights weights;
    double rewarded; /* so far in this episode */
} env_world;

struct mv_env {
    int count;
    env_world worlds[];
};

/* The caller presses the keys. */
static const mv_agent nobody = {0};

mv_status mv_env_new(int world_count, mv_env **env, mv_error *error)
{
    MV_REQUIRE(env);
    *env = NULL;
    MV_REQUIRE_RANGE(world_count, 1, MV_MAX_WORLDS);
    *env = calloc(1, sizeof **env + (size_t)world_count * sizeof(env_world));
    if (!*env)
        return MV_NO_MEMORY(error);
    (*env)->count = world_count;
    return MV_OK;
}

void mv_env_free(mv_env *env)
{
    for (int i = 0; env && i < env->count; i++)
        mv_episode_free(&env->worlds[i].episode);
    free(env);
}

mv_status mv_env_clone(const mv_env *env, mv_env **copy, mv_error *error)
{
    MV_REQUIRE(env);
    MV_REQUIRE(copy);
    MV_TRY(mv_env_new(env->count, copy, error));
    for (int i = 0; i < env->count; i++) {
        const env_world *from = &env->worlds[i];
        env_world *to = &(*copy)->worlds[i];
        if (!from->episode.world)
            continue;
        if (mv_episode_take_up(&to->episode, from->episode.world, from->episode.steps, &nobody,
                               error) != MV_OK) {
            mv_env_free(*copy);
            *copy = NULL;
            return MV_FAILED;
        }
        *to = (env_world){to->episode, {to->episode.world}, from->weights, from->rewarded};
    }
    return MV_OK;
}

mv_status mv_env_reset(mv_env *env, int world, const mv_suite *suite, int level, int32_t level_seed,
                       mv_error *error)
{
    MV_REQUIRE(env);
    MV_REQUIRE_RANGE(world, 0, env->count - 1);
    MV_REQUIRE(suite);
    MV_TRY(mv_suite_check(suite, error));
    MV_REQUIRE_RANGE(level, 0, mv_suite_level_count(suite) - 1);
    env_world *w = &env->worlds[world];
    const mv_episode_spec spec = mv_suite_episode(suite, level, level_seed);
    const mv_status status = mv_episode_begin_anew(&w->episode, &spec, &nobody, error);
    *w = (env_world){w->episode, {w->episode.world}, suite->weights};
    return status;
}

static mv_status check_was_reset(const mv_env *env, int world, mv_error *error)
{
    return env->worlds[world].episode.world
               ? MV_OK
               : MV_REFUSE(error, "world %d has not been reset", world);
}

static mv_status check_step(const mv_env *env, const mv_keys *keys, mv_error *error)
{
    bool any_running = false;
    for (int i = 0; i < env->count; i++) {
        MV_TRY(check_was_reset(env, i, error));
        if (keys[i] > MV_ALL_KEYS)
            return MV_REFUSE(error, "the keys of world %d are %u, not 0 to %d", i, keys[i],
                             MV_ALL_KEYS);
        any_running |= mv_episode_is_running(&env->worlds[i].episode);
    }
    return any_running ? MV_OK : MV_REFUSE(error, "every episode has ended; reset a world first");
}

static mv_status outcome_of(const env_world *w, mv_outcome *outcome, mv_error *error)
{
    MV_TRY(mv_episode_outcome(&w->episode, outcome, error));
    if (mv_episode_is_running(&w->episode))
        outcome->ending = MV_NOT_ENDED;
    return MV_OK;
}

mv_status mv_env_step(mv_env *env, const mv_keys *keys, double *rewards, bool *ended,
                      mv_error *error)
{
    MV_REQUIRE(env);
    MV_REQUIRE(keys);
    MV_TRY(check_step(env, keys, error));
    for (int i = 0; i < env->count; i++) {
        env_world *w = &env->worlds[i];
        if (mv_episode_is_running(&w->episode))
            mv_episode_step(&w->episode, keys[i]);
        mv_outcome outcome;
        MV_TRY(outcome_of(w, &outcome, error));
        const double fitness = mv_outcome_fitness(&outcome, &w->weights);
        if (rewards)
            rewards[i] = fitness - w->rewarded;
        if (ended)
            ended[i] = outcome.ending != MV_NOT_ENDED;
        w->rewarded = fitness;
    }
    return MV_OK;
}

mv_status mv_env_observe(const mv_env *env, int world, const mv_observation **seen, mv_error *error)
{
    MV_REQUIRE(env);
    MV_REQUIRE_RANGE(world, 0, env->count - 1);
    MV_REQUIRE(seen);
    MV_TRY(check_was_reset(env, world, error));
    *seen = &env->worlds[world].seen;
    return MV_OK;
}

mv_status mv_env_outcome(const mv_env *env, int world, mv_outcome *outcome, mv_error *error)
{
    MV_REQUIRE(env);
    MV_REQUIRE_RANGE(world, 0, env->count - 1);
    MV_REQUIRE(outcome);
    MV_TRY(check_was_reset(env, world, error));
    return outcome_of(&env->worlds[world], outcome, error);
}
