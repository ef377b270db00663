/* An env's observations as arrays, and the step that fills them on threads. */
#include "play/env.h"
#include "play/suite.h"

static void write_state(const mv_env_world *w, float *values)
{
    const mv_seen_mario m = mv_see_mario(&w->seen);
    const float state[MV_STATE_VALUES] = {m.x,
                                          m.y,
                                          m.x - w->last_x,
                                          m.y - w->last_y,
                                          (float)m.mode,
                                          m.on_ground,
                                          m.may_jump,
                                          m.may_shoot,
                                          m.carrying,
                                          (float)mv_see_time_left(&w->seen)};
    memcpy(values, state, sizeof state);
}

static void write_readings(const mv_env *env, const mv_env_world *w, float *restrict readings)
{
    for (int sensor = 0; sensor < env->sensor_count; sensor++)
        readings[sensor] = (float)(env->least[sensor] + w->readings.of[sensor]);
}

static void write_counts(const mv_env *env, const mv_env_world *w, bool has_started,
                         int64_t *counts)
{
    const mv_state *s = &w->episode.world->state;
    if (has_started) {
        const mv_level_spec level = mv_suite_episode(&env->suite, w->level, w->level_seed).level;
        memcpy(counts, (int64_t[MV_ENV_COUNTS]){[8] = level.seed, level.difficulty, level.type},
               MV_ENV_COUNTS * sizeof *counts);
    } else {
        memcpy(counts,
               (int64_t[MV_ENV_COUNTS]){s->mario.mode, mv_seconds_of(s->timer, s->edition),
                                        w->episode.steps, s->coins, s->kills.total, s->kills.stomp,
                                        s->kills.fire, s->kills.shell},
               MV_ENV_COUNTS * sizeof *counts);
    }
}

mv_status mv_env_look(mv_env *env, mv_grid *views, float *states, mv_error *error)
{
    MV_REQUIRE(env);
    MV_REQUIRE(views);
    MV_REQUIRE(states);
    for (int i = 0; i < env->count; i++) {
        MV_TRY(mv_env_check_was_reset(env, i, error));
        mv_env_world *w = &env->worlds[i];
        mv_window_look(&w->window, &w->seen, views[i]);
        write_state(w, states + (size_t)i * MV_STATE_VALUES);
    }
    return MV_OK;
}

mv_status mv_env_sense(const mv_env *env, float *readings, mv_error *error)
{
    MV_REQUIRE(readings);
    if (!env || !env->encoding)
        return MV_REFUSE(error, "%s: the env does not sense", __func__);
    for (int i = 0; i < env->count; i++) {
        MV_TRY(mv_env_check_was_reset(env, i, error));
        write_readings(env, &env->worlds[i], readings + (size_t)i * env->sensor_count);
    }
    return MV_OK;
}

static mv_status advance_world(mv_env *env, mv_env_thread *thread, const mv_env_arrays *a, size_t i)
{
    mv_env_world *w = &env->worlds[i];
    const bool starts = !mv_episode_is_running(&w->episode) || (a->restarts && a->restarts[i]);
    double reward = 0;
    MV_TRY(starts ? mv_env_start_world(env, thread, w, -1, NULL, &thread->error)
                  : mv_env_step_world(env, thread, w, a->keys[i], &reward, &thread->error));
    const mv_state *state = &w->episode.world->state;
    if (a->rewards)
        a->rewards[i] = reward;
    if (a->endings)
        a->endings[i] = mv_episode_is_running(&w->episode) ? MV_NOT_ENDED : state->ending;
    if (a->views)
        mv_window_look(&w->window, &w->seen, a->views[i]);
    if (a->states)
        write_state(w, a->states + i * MV_STATE_VALUES);
    if (a->readings)
        write_readings(env, w, a->readings + i * env->sensor_count);
    if (a->distances)
        a->distances[i] = starts ? 0 : state->mario.body.x;
    if (a->counts)
        write_counts(env, w, starts, a->counts[i]);
    return MV_OK;
}

/* Worlds lie far apart in memory, so each is fetched while those before it are stepped: first its
 * state, and then the columns round Mario. */
static void fetch_ahead(const mv_env_world *w)
{
    const char *state = (const char *)w[2].episode.world;
    for (int line = 0; line < 3; line++)
        __builtin_prefetch(state + (ptrdiff_t)line * 64);
    const mv_world *next = w[1].episode.world;
    const mv_column *here =
        &next->columns[mv_clamp(mv_cell_of(next->state.mario.body.x), 0, next->state.length - 3)];
    __builtin_prefetch(&next->raw);
    __builtin_prefetch(here);
    __builtin_prefetch(here + 2);
}

typedef struct advancing {
    mv_env *env;
    const mv_env_arrays *arrays;
} advancing;

/* A thread always gets the same worlds, which so stay in its core's cache. */
static void advance_share(void *context, int number)
{
    const advancing *a = context;
    mv_env *env = a->env;
    const size_t count = (size_t)env->count, end = count * (number + 1) / env->thread_count;
    mv_status status = MV_OK;
    for (size_t i = count * number / env->thread_count; i < end && status == MV_OK; i++) {
        if (i + 2 < end)
            fetch_ahead(&env->worlds[i]);
        status = advance_world(env, &env->threads[number], a->arrays, i);
    }
    env->threads[number].status = status;
}

mv_status mv_env_advance_into(mv_env *env, const mv_env_arrays *arrays, mv_error *error)
{
    MV_REQUIRE(env);
    MV_REQUIRE(arrays);
    MV_REQUIRE(arrays->keys);
    if (arrays->readings && !env->encoding)
        return MV_REFUSE(error, "%s: the env does not sense", __func__);
    MV_TRY(mv_env_check_keys(env, arrays->keys, error));
    MV_TRY(mv_threads_run(env->pool, advance_share, NULL, &(advancing){env, arrays}, error));
    for (const mv_env_thread *t = env->threads; t < env->threads + env->thread_count; t++) {
        if (t->status != MV_OK) {
            env->all_were_reset = false; /* a start that fails may lose its world */
            mv_error_set(error, "%s", t->error.message);
            return t->status;
        }
    }
    return MV_OK;
}

mv_status mv_env_advance(mv_env *env, const mv_keys *keys, double *rewards, uint8_t *endings,
                         mv_error *error)
{
    MV_REQUIRE(keys);
    MV_REQUIRE(rewards);
    MV_REQUIRE(endings);
    return mv_env_advance_into(env, &(mv_env_arrays){keys, NULL, rewards, endings}, error);
}
