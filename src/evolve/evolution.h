/* A run in progress: breed, play, assess, and keep track of the champion. */
#ifndef MV_EVOLVE_EVOLUTION_H
#define MV_EVOLVE_EVOLUTION_H

#include "evolve/generation.h"
#include "evolve/twins.h"

typedef struct mv_champion {
    int generation;             /* whose best it was */
    double validation;          /* NaN if it was not validated */
    double test[MV_TEST_SEEDS]; /* NaN until the run has ended */
    mv_gene *genes;
} mv_champion;

typedef struct mv_evolution {
    const mv_experiment *experiment;
    int generations_done;
    mv_generation latest;
    mv_champion champion;

    mv_generation next; /* kept apart, so that a generation that is stopped leaves no trace */
    mv_outcome *outcomes;
    double *parent_fitness;
    int32_t *mate_of;
    mv_twins *twins; /* NULL without that shortcut */
    gsl_rng *rng;
    bool one_level;
} mv_evolution;

/* Borrows the experiment. Call mv_evolution_free() whether or not this fails. */
mv_status mv_evolution_init(mv_evolution *evolution, const mv_experiment *experiment,
                            mv_error *error);
void mv_evolution_free(mv_evolution *evolution);

/* Makes one more generation, which becomes `latest`. */
mv_status mv_evolution_advance(mv_evolution *evolution, const mv_evaluator *evaluator,
                               mv_error *error);
/* Takes `next` for the following generation. A resume fills it from the run file, row by row. */
void mv_evolution_adopt_next(mv_evolution *evolution);

/* Lets the last best compete for champion, and plays the champion on the test seeds. */
mv_status mv_evolution_conclude(mv_evolution *evolution, const mv_evaluator *evaluator,
                                mv_error *error);

/* Before any generation. `genes` has room for one genome. */
mv_champion mv_champion_vacant(mv_gene *genes);
/* A later generation's best takes the title by a higher validation score, or if the holder has
 * none. */
void mv_champion_challenge(mv_champion *champion, int generation, double validation,
                           const mv_gene *genes, size_t genome_size);

#endif
