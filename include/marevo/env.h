/* The game, step by step: any number of worlds, which all move in one call. */
#ifndef MAREVO_ENV_H
#define MAREVO_ENV_H

#include "marevo/config.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mv_env mv_env;

enum {
    MV_MAX_WORLDS = 100000,
    MV_NOT_ENDED = 255, /* in an outcome, in place of an mv_ending */
};

/* Each world has to be reset before the first step. */
mv_status mv_env_new(int world_count, mv_env **env, mv_error *error);
/* The copy goes on just as the original would. */
mv_status mv_env_clone(const mv_env *env, mv_env **copy, mv_error *error);
void mv_env_free(mv_env *env);

/* Starts one world on a level of the suite, counted from 0, in the suite's edition. As in the
 * benchmark, that includes a first step with no key held. */
mv_status mv_env_reset(mv_env *env, int world, const mv_suite *suite, int level, int32_t level_seed,
                       mv_error *error);

/* Each array has an entry for each world; the last two may be NULL. An episode's rewards add up to
 * its fitness. A world that has ended stays as it is until it is reset, and a step is refused once
 * all have. */
mv_status mv_env_step(mv_env *env, const mv_keys *keys, double *rewards, bool *ended,
                      mv_error *error);

/* For the mv_see_ functions and for agents. It follows the world, until the env is freed. */
mv_status mv_env_observe(const mv_env *env, int world, const mv_observation **seen,
                         mv_error *error);
/* How the episode ended, or how it stands. */
mv_status mv_env_outcome(const mv_env *env, int world, mv_outcome *outcome, mv_error *error);

/* ---- For learners: worlds that start anew by themselves, and observations as arrays ---- */

/* An env on the config's levels. With `senses`, it reads the sensors of the config's "genome" after
 * every step, which must be v1, v2 or reflex. */
mv_status mv_env_of_config(const mv_config *config, int world_count, bool senses, mv_env **env,
                           mv_error *error);
/* The levels that it draws from now on follow from this. None has a validation or a test seed. */
mv_status mv_env_seed(mv_env *env, uint64_t seed, mv_error *error);
/* Makes one world draw the levels that an env of one world would draw from that seed. */
mv_status mv_env_seed_world(mv_env *env, int world, uint64_t seed, mv_error *error);
/* Starts a world on one of the config's levels. A level of -1, or a seed of NULL, is drawn. */
mv_status mv_env_start(mv_env *env, int world, int level, const int32_t *level_seed,
                       mv_error *error);
/* As mv_env_step(), but a world that had ended starts on a drawn level instead, with no reward.
 * `endings` gets an mv_ending or MV_NOT_ENDED for each world. */
mv_status mv_env_advance(mv_env *env, const mv_keys *keys, double *rewards, uint8_t *endings,
                         mv_error *error);
/* mv_env_outcome() for each world. */
mv_status mv_env_outcomes(const mv_env *env, mv_outcome *outcomes, mv_error *error);
/* What a world was last started on. */
mv_status mv_env_level(const mv_env *env, int world, int *level, int32_t *level_seed,
                       mv_error *error);

/* x, y, the move in x and y since the step before, mode, on_ground, may_jump, may_shoot, carrying,
 * and the seconds left. */
enum { MV_STATE_VALUES = 10, MV_FRAME_WIDTH = 320, MV_FRAME_HEIGHT = 240 };

/* Each world's merged view, and MV_STATE_VALUES of Mario's state. */
mv_status mv_env_look(mv_env *env, mv_grid *views, float *states, mv_error *error);
/* 0 for NULL, or for an env that does not sense. */
int mv_env_sensor_count(const mv_env *env);
/* The name lasts as long as the env. */
mv_status mv_env_sensor(const mv_env *env, int sensor, const char **name, int *least, int *most,
                        mv_error *error);
/* Each world's readings, in the sensors' own units. */
mv_status mv_env_sense(const mv_env *env, float *readings, mv_error *error);

/* An outcome's mode, time_left, steps, coins and four counts of kills; and then the level_seed,
 * difficulty and type of a level that has just been started. */
enum { MV_ENV_COUNTS = 11 };

/* The caller's arrays, with an entry for each world. Any but `keys` may be NULL. */
typedef struct mv_env_arrays {
    const mv_keys *keys;
    const bool *restarts; /* worlds to start anew even though they have not ended */
    double *rewards;
    uint8_t *endings;
    mv_grid *views;
    float *states, *readings;
    /* Where a world has just started, its outcome reads as zeros; elsewhere its level does. */
    double *distances;
    int64_t (*counts)[MV_ENV_COUNTS];
} mv_env_arrays;

/* mv_env_advance(), mv_env_look(), mv_env_sense() and mv_env_outcomes() in one pass. */
mv_status mv_env_advance_into(mv_env *env, const mv_env_arrays *arrays, mv_error *error);
/* The threads that advance it: 1 at first, and never more than its worlds. No result depends on
 * them. */
mv_status mv_env_set_threads(mv_env *env, int threads, mv_error *error);
/* A plain picture of the screen: rows of pixels, each a byte of red, green and blue. */
mv_status mv_env_draw(const mv_env *env, int world, uint8_t *pixels, mv_error *error);

#ifdef __cplusplus
}
#endif

#endif
