/* Racing: one generation's search for edits that beat an incumbent, in rounds of heats.
 *
 * 1. The incumbent plays new levels alone, to find some that it loses.
 * 2. Edits are made for the moments before each loss, and must do better on that level.
 * 3. Those, and some blind edits, meet the incumbent on ever more new levels. After each round the
 *    worse half is dropped, and one that is clearly ahead becomes part of the incumbent.
 *
 * Nothing but the incumbent outlasts the generation. */
#ifndef MV_SEARCH_RACE_RACE_H
#define MV_SEARCH_RACE_RACE_H

#include "search/experiment.h"

typedef struct mv_race mv_race;

/* Borrows the experiment. NULL if there is no memory. */
mv_race *mv_race_new(const mv_experiment *experiment);
void mv_race_free(mv_race *race);
/* The levels that it is run on. */
mv_suite mv_race_suite(const mv_experiment *experiment);
/* The most outcomes that a round has. */
double mv_race_most_outcomes(const mv_experiment *experiment);

/* `lineage` tells apart the races of one generation. Harder levels than `hardest` are made as hard
 * as that. */
void mv_race_begin(mv_race *race, const mv_gene *incumbent, int generation, int lineage,
                   int hardest);
/* The round to play, which lasts until the next tell; or NULL once the race is over. */
const mv_batch *mv_race_round(const mv_race *race);
/* Adds the steps that it replays by itself to `*steps`. */
mv_status mv_race_tell(mv_race *race, const mv_outcome *outcomes, const mv_behaviour *behaviours,
                       int64_t *steps, mv_error *error);
const mv_gene *mv_race_incumbent(const mv_race *race);

#endif
