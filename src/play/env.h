/* What is behind the public mv_env. */
#ifndef MV_PLAY_ENV_H
#define MV_PLAY_ENV_H

#include "game/window.h"
#include "genome/encoding.h"
#include "marevo/env.h"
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

struct mv_env {
    int count;
    bool has_suite;
    mv_suite suite;
    const mv_level_list *levels; /* held; NULL if they are generated */
    const mv_encoding *encoding; /* whose sensors it reads; may be NULL */
    mv_agent sensing;            /* from mv_senses_borrow() */
    mv_env_world worlds[];
};

/* Holds the encoding. */
mv_status mv_env_give_senses(mv_env *env, const mv_encoding *encoding, mv_error *error);
mv_status mv_env_check_was_reset(const mv_env *env, int world, mv_error *error);

#endif
