/* A strategy says who survives and who breeds, on one island. It knows nothing about genomes, and
 * all its state is in a generation's record. */
#ifndef MV_SEARCH_STRATEGY_H
#define MV_SEARCH_STRATEGY_H

#include "base/error.h"
#include "genome/random.h"

typedef struct mv_experiment mv_experiment;
typedef struct mv_generation mv_generation;

enum { MV_MOST_CELLS = 4096, MV_MOST_COMPARED = 10000 };

/* A generation is its children, and then the best of the one before, unchanged. */
typedef struct mv_population_sizes {
    int individuals;
    int children;
    int parents; /* this many are kept to breed from */
} mv_population_sizes;

typedef struct mv_parent_selection {
    mv_population_sizes sizes;
    const double *parent_fitness; /* best first */
    int32_t *parent_of, *mate_of; /* to be filled, for each child */
    const mv_experiment *experiment;
    const mv_generation *generation; /* the parents' */
    const int32_t *individual_of;    /* each parent, in that generation */
} mv_parent_selection;

/* They are sorted by class, from the lowest; then by merit, from the highest; then by number. */
typedef struct mv_contender {
    double merit;
    int class, individual;
} mv_contender;

void mv_contenders_sort(mv_contender *contenders, int count);

typedef struct mv_survival {
    const mv_experiment *experiment;
    mv_generation *generation;
    const mv_generation *before;
    int first, count;         /* the island's individuals */
    mv_contender *contenders; /* one for each, in order, with its fitness for its merit */
} mv_survival;

typedef struct mv_strategy {
    const char *name;
    mv_population_sizes (*sizes)(int mu, int lambda);
    /* NULL where children have no parents, and are drawn at random. */
    mv_status (*select_parents)(const mv_parent_selection *m, const gsl_rng *rng, mv_error *error);
    /* Moves the survivors to the front; their merit then orders them. NULL keeps the fittest. */
    mv_status (*survive)(const mv_survival *s, mv_error *error);
    unsigned uses; /* MV_USES_ bits */
    bool races; /* each child is what its parent becomes in a race, and is not varied otherwise */
} mv_strategy;

/* Ends with a NULL name. */
extern const mv_strategy mv_strategies[];

/* For a strategy that draws each parent by itself: children pair off, each the other's mate. */
void mv_select_pairs(const mv_parent_selection *m,
                     int (*draw)(const void *context, const gsl_rng *rng), const void *context,
                     const gsl_rng *rng);

mv_status mv_select_by_tournament(const mv_parent_selection *m, const gsl_rng *rng,
                                  mv_error *error);
mv_status mv_select_by_lexicase(const mv_parent_selection *m, const gsl_rng *rng, mv_error *error);
mv_status mv_nsga2_select(const mv_parent_selection *m, const gsl_rng *rng, mv_error *error);
mv_status mv_nsga2_survive(const mv_survival *s, mv_error *error);
mv_status mv_map_elites_select(const mv_parent_selection *m, const gsl_rng *rng, mv_error *error);
mv_status mv_map_elites_survive(const mv_survival *s, mv_error *error);

#endif
