/* The learning track: so many plays of one level to learn from, and one more that counts. */
#ifndef MV_EVOLVE_LEARNING_H
#define MV_EVOLVE_LEARNING_H

#include "evolve/experiment.h"

enum { MV_LEARNING_PLAYS = 10000 };

typedef struct mv_lesson {
    int plays;          /* spent on learning */
    int first_win;      /* the first of them that won, from 1; 0 if none did */
    int best_play;      /* the earliest with the best fitness, whose genome plays last */
    mv_outcome outcome; /* of the play that counts */
} mv_lesson;

/* Evolves on the experiment's level, of which it must have just one, with one seed. The last
 * generation is cut short where the plays run out. */
mv_status mv_learn(const mv_experiment *experiment, int plays, const mv_evaluator *evaluator,
                   mv_lesson *lesson, mv_error *error);

#endif
