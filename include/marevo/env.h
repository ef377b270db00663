/* The game, step by step: any number of worlds, which all move in one call. */
#ifndef MAREVO_ENV_H
#define MAREVO_ENV_H

#include "marevo/suite.h"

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

#ifdef __cplusplus
}
#endif

#endif
