/* A generation's genomes, from the one before: island by island, and with migrants between them. */
#ifndef MV_SEARCH_BREED_H
#define MV_SEARCH_BREED_H

#include "search/generation.h"

/* Fills in the population and its births. Under a race, children are still copies of their parents.
 */
mv_status mv_breed(const mv_experiment *experiment, int generation, const mv_generation *latest,
                   mv_generation *next, gsl_rng *rng, mv_error *error);

#endif
