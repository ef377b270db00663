/* A search in progress: it asks for a batch to be played, and is told the outcomes. */
#ifndef MV_SEARCH_EVOLUTION_H
#define MV_SEARCH_EVOLUTION_H

#include "search/episode_plan.h"
#include "search/generation.h"
#include "search/race/race.h"

typedef struct mv_evolution {
    const mv_experiment *experiment;
    int generations_done;
    mv_generation latest;
    mv_generation next; /* kept apart, so that a generation that is stopped leaves no trace */

    mv_episode_plan plan;
    bool is_bred;        /* `next` is, but for its races */
    mv_batch population; /* its batch, once it is */
    mv_race *race;       /* NULL for a strategy that has none */
    int children_raced;
    int64_t race_steps;

    gsl_rng *rng;
} mv_evolution;

/* Borrows the experiment. Call mv_evolution_free() whether or not this fails. */
mv_status mv_evolution_init(mv_evolution *evolution, const mv_experiment *experiment,
                            mv_error *error);
void mv_evolution_free(mv_evolution *evolution);

/* The most outcomes that a batch has. */
double mv_evolution_most_outcomes(const mv_experiment *experiment);

/* The rounds of a generation's races, if any, and then its whole population. The batch points into
 * the evolution. Asked again, it gives the same batch. */
mv_status mv_evolution_ask(mv_evolution *evolution, mv_batch *batch, mv_error *error);
/* `behaviours` may be NULL unless the experiment needs them. `steps` is what a batch of heats took
 * to play. After any other batch, `next` is complete but for its validation. */
mv_status mv_evolution_tell(mv_evolution *evolution, const mv_outcome *outcomes,
                            const mv_behaviour *behaviours, int64_t steps, mv_error *error);
/* Makes `next` the latest generation. A resume fills it from the run file, row by row. */
void mv_evolution_adopt_next(mv_evolution *evolution);

#endif
