/* What is behind the public mv_env. */
#ifndef MV_PLAY_ENV_H
#define MV_PLAY_ENV_H

#include "game/window.h"
#include "genome/encoding.h"
#include "marevo/env.h"
#include "parallel/threads.h"
#include "play/episode.h"

typedef struct mv_env_world {
    mv_episode episode; /* has no world until it is reset; its memory is the sensors' */
    mv_observation seen;
    mv_weights weights;
    double rewarded; /* so far in this episode */
    float last_x, last_y;
    int level;
    int32_t level_seed;
    uint64_t stream, draws; /* what its levels are drawn from, and how many have been */
    mv_readings readings;
    mv_window window;
} mv_env_world;

/* What each thread has of its own. */
typedef struct mv_env_thread {
    mv_agent sensing; /* from mv_senses_borrow() */
    mv_status status;
    mv_error error;
} mv_env_thread;

struct mv_env {
    int count;
    bool all_were_reset; /* as far as is known */
    bool has_suite;
    mv_suite suite;
    const mv_level_list *levels; /* held; NULL if they are generated */
    const mv_encoding *encoding; /* whose sensors it reads; may be NULL */
    int sensor_count, least[MV_MAX_SENSORS];
    int thread_count;
    mv_env_thread *threads;
    mv_threads *pool;
    mv_env_world worlds[];
};

/* Holds the encoding. */
mv_status mv_env_give_senses(mv_env *env, const mv_encoding *encoding, mv_error *error);
mv_status mv_env_check_was_reset(const mv_env *env, int world, mv_error *error);
/* Refuses keys that are out of range, and worlds that have not been reset. */
mv_status mv_env_check_keys(mv_env *env, const mv_keys *keys, mv_error *error);

/* These two touch no other world, so threads may call them at once. */
mv_status mv_env_step_world(const mv_env *env, mv_env_thread *thread, mv_env_world *w, mv_keys keys,
                            double *reward, mv_error *error);
mv_status mv_env_start_world(const mv_env *env, mv_env_thread *thread, mv_env_world *w, int level,
                             const int32_t *level_seed, mv_error *error);

#endif
