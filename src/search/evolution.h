/* A search in progress: it asks for a batch to be played, and is told the outcomes. */
#ifndef MV_SEARCH_EVOLUTION_H
#define MV_SEARCH_EVOLUTION_H

#include "search/episode_plan.h"
#include "search/generation.h"

typedef struct mv_evolution {
    const mv_experiment *experiment;
    int generations_done;
    mv_generation latest;
    mv_generation next; /* kept apart, so that a generation that is stopped leaves no trace */

    mv_episode_plan plan;
    mv_effort effort; /* that improving `next` took */
    gsl_rng *rng;
} mv_evolution;

/* Borrows the experiment. Call mv_evolution_free() whether or not this fails. */
mv_status mv_evolution_init(mv_evolution *evolution, const mv_experiment *experiment,
                            mv_error *error);
void mv_evolution_free(mv_evolution *evolution);

/* The episodes of a generation's population. */
double mv_evolution_most_outcomes(const mv_experiment *experiment);

/* Breeds `next`, and gives the batch that it is to play, which points into the evolution. Only a
 * strategy that improves its children uses the evaluator. */
mv_status mv_evolution_ask(mv_evolution *evolution, mv_evaluator *evaluator, mv_batch *batch,
                           mv_error *error);
/* `behaviours` may be NULL unless the experiment needs them. After this, `next` is complete but for
 * its validation. */
mv_status mv_evolution_tell(mv_evolution *evolution, const mv_outcome *outcomes,
                            const mv_behaviour *behaviours, mv_error *error);
/* Makes `next` the latest generation. A resume fills it from the run file, row by row. */
void mv_evolution_adopt_next(mv_evolution *evolution);

#endif
