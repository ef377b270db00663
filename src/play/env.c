#include "play/env.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "genome/describe.h"
#include "genome/senses.h"
#include "marevo/run.h"
#include "play/suite.h"

mv_status mv_env_new(int world_count, mv_env **env, mv_error *error)
{
    MV_REQUIRE(env);
    *env = NULL;
    MV_REQUIRE_RANGE(world_count, 1, MV_MAX_WORLDS);
    *env = calloc(1, sizeof **env + (size_t)world_count * sizeof(mv_env_world));
    if (!*env)
        return MV_NO_MEMORY(error);
    (*env)->count = world_count;
    const mv_status status = mv_env_set_threads(*env, 1, error);
    if (status == MV_OK)
        return mv_env_seed(*env, 0, error);
    mv_env_free(*env);
    *env = NULL;
    return status;
}

static void free_threads(mv_env_thread *threads, int count, mv_threads *pool)
{
    for (int i = 0; threads && i < count; i++)
        free(threads[i].sensing.self);
    free(threads);
    mv_threads_free(pool);
}

mv_status mv_env_set_threads(mv_env *env, int threads, mv_error *error)
{
    MV_REQUIRE(env);
    MV_REQUIRE_RANGE(threads, 1, MV_MAX_THREADS);
    const int count = mv_min(threads, env->count);
    mv_threads *pool = NULL;
    mv_env_thread *each = calloc((size_t)count, sizeof *each);
    mv_status status = each ? mv_threads_new(count, &pool, error) : MV_NO_MEMORY(error);
    for (int i = 0; status == MV_OK && env->encoding && i < count; i++)
        status = mv_senses_borrow(env->encoding, &each[i].sensing, error);
    if (status != MV_OK) {
        free_threads(each, count, pool);
        return status;
    }
    free_threads(env->threads, env->thread_count, env->pool);
    env->thread_count = count;
    env->threads = each;
    env->pool = pool;
    return MV_OK;
}

void mv_env_free(mv_env *env)
{
    for (int i = 0; env && i < env->count; i++)
        mv_episode_free(&env->worlds[i].episode);
    if (env) {
        free_threads(env->threads, env->thread_count, env->pool);
        mv_encoding_release(env->encoding);
        mv_level_list_release(env->levels);
    }
    free(env);
}

mv_status mv_env_give_senses(mv_env *env, const mv_encoding *encoding, mv_error *error)
{
    env->encoding = mv_encoding_hold(encoding);
    MV_TRY(mv_env_set_threads(env, env->thread_count, error));
    env->sensor_count = mv_sensor_count(encoding);
    for (int sensor = 0; sensor < env->sensor_count; sensor++)
        env->least[sensor] = mv_describe_reading(encoding, sensor, 0);
    return MV_OK;
}

static void sense(const mv_env *env, const mv_env_thread *thread, mv_env_world *w)
{
    if (!env->encoding)
        return;
    if (thread->sensing.self) {
        w->episode.agent = thread->sensing;
        mv_episode_decide(&w->episode);
    }
    mv_senses_read(env->encoding, &thread->sensing, w->episode.memory, &w->seen, &w->readings);
}

static mv_status copy_worlds(const mv_env *env, mv_env *copy, mv_error *error)
{
    copy->has_suite = env->has_suite;
    copy->suite = env->suite;
    copy->levels = mv_level_list_hold(env->levels);
    if (env->encoding)
        MV_TRY(mv_env_give_senses(copy, env->encoding, error));
    MV_TRY(mv_env_set_threads(copy, env->thread_count, error));
    const mv_agent *sensing = &copy->threads->sensing;
    for (int i = 0; i < env->count; i++) {
        const mv_episode *from = &env->worlds[i].episode;
        mv_env_world *to = &copy->worlds[i];
        *to = env->worlds[i];
        to->episode = (mv_episode){0};
        if (!from->world)
            continue;
        MV_TRY(mv_episode_take_up(&to->episode, from->world, from->steps, sensing, error));
        memcpy(to->episode.memory, from->memory, sensing->memory_size);
        to->episode.furthest = from->furthest;
        to->seen.world = to->episode.world;
    }
    return MV_OK;
}

mv_status mv_env_clone(const mv_env *env, mv_env **copy, mv_error *error)
{
    MV_REQUIRE(env);
    MV_REQUIRE(copy);
    MV_TRY(mv_env_new(env->count, copy, error));
    const mv_status status = copy_worlds(env, *copy, error);
    if (status != MV_OK) {
        mv_env_free(*copy);
        *copy = NULL;
    }
    return status;
}

static mv_status reset(const mv_env *env, mv_env_thread *thread, mv_env_world *w,
                       const mv_suite *suite, const mv_level_list *levels, int level,
                       int32_t level_seed, mv_error *error)
{
    MV_REQUIRE_RANGE(level, 0, mv_suite_level_count(suite) - 1);
    MV_TRY(mv_level_list_check_seeds(levels, &level_seed, 1, error));
    const mv_episode_spec spec =
        mv_episode_spec_listed(mv_suite_episode(suite, level, level_seed), levels);
    MV_TRY(mv_episode_begin_anew(&w->episode, &spec, &thread->sensing, error));
    const mv_body *body = &w->episode.world->state.mario.body;
    w->seen.world = w->episode.world;
    w->weights = suite->weights;
    w->rewarded = 0;
    w->window.end = w->window.first;
    w->last_x = body->x;
    w->last_y = mv_see_mario(&w->seen).y;
    w->level = level;
    w->level_seed = level_seed;
    sense(env, thread, w);
    return MV_OK;
}

mv_status mv_env_reset(mv_env *env, int world, const mv_suite *suite, int level, int32_t level_seed,
                       mv_error *error)
{
    MV_REQUIRE(env);
    MV_REQUIRE_RANGE(world, 0, env->count - 1);
    MV_REQUIRE(suite);
    MV_TRY(mv_suite_check(suite, error));
    env->all_were_reset = false;
    return reset(env, env->threads, &env->worlds[world], suite, NULL, level, level_seed, error);
}

mv_status mv_env_seed(mv_env *env, uint64_t seed, mv_error *error)
{
    MV_REQUIRE(env);
    for (int i = 0; i < env->count; i++) {
        env->worlds[i].stream = mv_hash_word(mv_hash_word(0, seed), (uint64_t)i);
        env->worlds[i].draws = 0;
    }
    return MV_OK;
}

mv_status mv_env_seed_world(mv_env *env, int world, uint64_t seed, mv_error *error)
{
    MV_REQUIRE(env);
    MV_REQUIRE_RANGE(world, 0, env->count - 1);
    env->worlds[world].stream = mv_hash_word(mv_hash_word(0, seed), 0);
    env->worlds[world].draws = 0;
    return MV_OK;
}

mv_status mv_env_start(mv_env *env, int world, int level, const int32_t *level_seed,
                       mv_error *error)
{
    MV_REQUIRE(env);
    MV_REQUIRE_RANGE(world, 0, env->count - 1);
    env->all_were_reset = false;
    return mv_env_start_world(env, env->threads, &env->worlds[world], level, level_seed, error);
}

mv_status mv_env_start_world(const mv_env *env, mv_env_thread *thread, mv_env_world *w, int level,
                             const int32_t *level_seed, mv_error *error)
{
    if (!env->has_suite)
        return MV_REFUSE(error, "only an env from mv_env_of_config() has levels of its own");
    const uint64_t draw = mv_hash_word(w->stream, w->draws++);
    if (level == -1)
        level = (int)(mv_hash_word(draw, 0) % (uint64_t)mv_suite_level_count(&env->suite));
    const int32_t seeds =
        env->levels ? env->levels->sizes.of_part[MV_TRAINING] : MV_FIRST_VALIDATION_SEED;
    return reset(env, thread, w, &env->suite, env->levels, level,
                 level_seed ? *level_seed : (int32_t)(draw % (uint64_t)seeds), error);
}

mv_status mv_env_check_was_reset(const mv_env *env, int world, mv_error *error)
{
    return env->worlds[world].episode.world
               ? MV_OK
               : MV_REFUSE(error, "world %d has not been reset", world);
}

mv_status mv_env_check_keys(mv_env *env, const mv_keys *keys, mv_error *error)
{
    /* Only once, since it draws every world into this core's cache. */
    for (int i = 0; !env->all_were_reset && i < env->count; i++)
        MV_TRY(mv_env_check_was_reset(env, i, error));
    env->all_were_reset = true;
    for (int i = 0; i < env->count; i++) {
        if (keys[i] > MV_ALL_KEYS)
            return MV_REFUSE(error, "the keys of world %d are %u, not 0 to %d", i, keys[i],
                             MV_ALL_KEYS);
    }
    return MV_OK;
}

static mv_status outcome_of(const mv_env_world *w, mv_outcome *outcome, mv_error *error)
{
    MV_TRY(mv_episode_outcome(&w->episode, outcome, error));
    if (mv_episode_is_running(&w->episode))
        outcome->ending = MV_NOT_ENDED;
    return MV_OK;
}

mv_status mv_env_step_world(const mv_env *env, mv_env_thread *thread, mv_env_world *w, mv_keys keys,
                            double *reward, mv_error *error)
{
    if (mv_episode_is_running(&w->episode)) {
        w->last_x = w->episode.world->state.mario.body.x;
        w->last_y = mv_see_mario(&w->seen).y;
        if (env->encoding)
            mv_senses_note_keys(env->encoding, w->episode.memory, keys);
        mv_episode_step(&w->episode, keys);
        sense(env, thread, w);
    }
    mv_outcome outcome;
    MV_TRY(outcome_of(w, &outcome, error));
    const double fitness = mv_outcome_fitness(&outcome, &w->weights);
    *reward = fitness - w->rewarded;
    w->rewarded = fitness;
    return MV_OK;
}

mv_status mv_env_step(mv_env *env, const mv_keys *keys, double *rewards, bool *ended,
                      mv_error *error)
{
    MV_REQUIRE(env);
    MV_REQUIRE(keys);
    MV_TRY(mv_env_check_keys(env, keys, error));
    bool any_running = false;
    for (int i = 0; i < env->count && !any_running; i++)
        any_running = mv_episode_is_running(&env->worlds[i].episode);
    if (!any_running)
        return MV_REFUSE(error, "every episode has ended; reset a world first");
    for (int i = 0; i < env->count; i++) {
        double unwanted;
        MV_TRY(mv_env_step_world(env, env->threads, &env->worlds[i], keys[i],
                                 rewards ? &rewards[i] : &unwanted, error));
        if (ended)
            ended[i] = !mv_episode_is_running(&env->worlds[i].episode);
    }
    return MV_OK;
}

mv_status mv_env_level(const mv_env *env, int world, int *level, int32_t *level_seed,
                       mv_error *error)
{
    MV_REQUIRE(env);
    MV_REQUIRE_RANGE(world, 0, env->count - 1);
    MV_REQUIRE(level);
    MV_REQUIRE(level_seed);
    MV_TRY(mv_env_check_was_reset(env, world, error));
    *level = env->worlds[world].level;
    *level_seed = env->worlds[world].level_seed;
    return MV_OK;
}

mv_status mv_env_observe(const mv_env *env, int world, const mv_observation **seen, mv_error *error)
{
    MV_REQUIRE(env);
    MV_REQUIRE_RANGE(world, 0, env->count - 1);
    MV_REQUIRE(seen);
    MV_TRY(mv_env_check_was_reset(env, world, error));
    *seen = &env->worlds[world].seen;
    return MV_OK;
}

mv_status mv_env_outcome(const mv_env *env, int world, mv_outcome *outcome, mv_error *error)
{
    MV_REQUIRE(env);
    MV_REQUIRE_RANGE(world, 0, env->count - 1);
    MV_REQUIRE(outcome);
    MV_TRY(mv_env_check_was_reset(env, world, error));
    return outcome_of(&env->worlds[world], outcome, error);
}

mv_status mv_env_outcomes(const mv_env *env, mv_outcome *outcomes, mv_error *error)
{
    MV_REQUIRE(env);
    MV_REQUIRE(outcomes);
    for (int i = 0; i < env->count; i++)
        MV_TRY(mv_env_outcome(env, i, &outcomes[i], error));
    return MV_OK;
}
