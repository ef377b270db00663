/* A strategy says who survives and who breeds. It knows nothing about genomes. */
#ifndef MV_SEARCH_STRATEGY_H
#define MV_SEARCH_STRATEGY_H

#include "base/error.h"
#include "genome/random.h"

/* A generation is its children, and then the best of the one before, unchanged. */
typedef struct mv_population_sizes {
    int individuals;
    int children;
    int parents; /* the best this many are kept to breed from */
} mv_population_sizes;

typedef struct mv_parent_selection {
    mv_population_sizes sizes;
    const double *parent_fitness; /* best first */
    int32_t *parent_of, *mate_of; /* to be filled, for each child */
} mv_parent_selection;

typedef struct mv_strategy {
    const char *name;
    mv_population_sizes (*sizes)(int mu, int lambda);
    /* NULL where children have no parents, and are drawn at random. */
    mv_status (*select_parents)(const mv_parent_selection *m, const gsl_rng *rng, mv_error *error);
    bool races; /* each child is what its parent becomes in a race, and is not varied otherwise */
} mv_strategy;

/* Ends with a NULL name. */
extern const mv_strategy mv_strategies[];

#endif
