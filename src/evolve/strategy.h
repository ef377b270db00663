/* A strategy says who survives and who breeds. It knows nothing about genomes. */
#ifndef MV_EVOLVE_STRATEGY_H
#define MV_EVOLVE_STRATEGY_H

#include "base/error.h"
#include "evolve/chance.h"

/* A generation is its children, and then the best of the one before, unchanged. */
typedef struct mv_census {
    int individuals;
    int children;
    int parents; /* the best this many are kept to breed from */
} mv_census;

typedef struct mv_matchmaking {
    mv_census census;
    const double *parent_fitness; /* best first */
    int32_t *parent_of, *mate_of; /* to be filled, for each child */
} mv_matchmaking;

typedef struct mv_strategy {
    const char *name;
    mv_census (*census)(int mu, int lambda);
    /* NULL where children have no parents, and are drawn at random. */
    mv_status (*match)(const mv_matchmaking *m, const gsl_rng *rng, mv_error *error);
} mv_strategy;

/* Ends with a NULL name. */
extern const mv_strategy mv_strategies[];

#endif
