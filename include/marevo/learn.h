/* The competition's learning track: so many plays of one level to learn from, and one more that
 * counts. */
#ifndef MAREVO_LEARN_H
#define MAREVO_LEARN_H

#include "marevo/evaluator.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { MV_LEARNING_PLAYS = 10000 };

typedef struct mv_learning_result {
    int64_t seed;       /* the config's, or the one that was drawn */
    int plays;          /* spent on learning */
    int first_win;      /* the first of them that won, from 1; 0 if none did */
    int best_play;      /* the earliest with the best fitness, whose genome plays last */
    mv_outcome outcome; /* of the play that counts */
} mv_learning_result;

/* Learns each of the config's levels of its "level-seed" afresh, by its strategy. `results` has
 * room for one for each level. A config made for "learn" has the track's levels by default.
 * With "levels", it learns those of mv_config_scoring_seeds(), up to MV_MAX_LEVELS.
 * If "out" is set, the genome that played last on each level is saved in that folder. */
mv_status mv_learn(const mv_config *config, mv_evaluator *evaluator, mv_learning_result *results,
                   mv_error *error);

#ifdef __cplusplus
}
#endif

#endif
