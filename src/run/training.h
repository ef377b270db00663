/* A search joined to an evaluator: generations, validation and the champion, with no file. */
#ifndef MV_RUN_TRAINING_H
#define MV_RUN_TRAINING_H

#include "play/duplicates.h"
#include "search/champion.h"
#include "search/evolution.h"

typedef struct mv_training {
    mv_evolution evolution;
    mv_champion champion;
    mv_evaluator *evaluator;
    mv_outcome *outcomes;
    mv_behaviour *behaviours;  /* NULL unless the search needs them */
    mv_duplicates *duplicates; /* NULL without that shortcut */
    int64_t steps;             /* in all generations so far */
    bool one_level;            /* so there is nothing to validate */
    double champion_fitness;   /* on one level, what it holds the title by */
} mv_training;

/* Borrows both. Call mv_training_free() whether or not this fails. */
mv_status mv_training_init(mv_training *training, const mv_experiment *experiment,
                           mv_evaluator *evaluator, mv_error *error);
void mv_training_free(mv_training *training);

/* Makes one more generation, which becomes the evolution's `latest`. */
mv_status mv_training_advance(mv_training *training, mv_error *error);
/* For a `next` from a file of format 2, which was validated on a long list's first levels only. */
mv_status mv_training_renew_validation(mv_training *training, mv_error *error);
/* As mv_evolution_adopt_next(), and lets its best compete for champion. */
void mv_training_adopt_next(mv_training *training);
/* Lets the last best compete for champion, and plays the champion on the test seeds. */
mv_status mv_training_conclude(mv_training *training, mv_error *error);

#endif
