/* A strategy says who survives and who breeds, on one island. All its state is in a generation's
 * record: the common parts, and arrays that it names. */
#ifndef MV_SEARCH_STRATEGY_H
#define MV_SEARCH_STRATEGY_H

#include "base/error.h"
#include "genome/random.h"
#include "play/batch.h"

typedef struct mv_experiment mv_experiment;
typedef struct mv_generation mv_generation;

enum { MV_MOST_CELLS = 4096, MV_MOST_COMPARED = 10000, MV_MOST_STATE_ARRAYS = 4 };

/* A generation is its children, and then the best of the one before, unchanged. */
typedef struct mv_population_sizes {
    int individuals;
    int children;
    int parents; /* this many are kept to breed from */
    int trials;  /* the evaluations that improving a child counts as */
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

/* A generation that is bred, and has yet to be played. */
typedef struct mv_improvement {
    const mv_experiment *experiment;
    int generation;
    int hardest; /* the difficulty that a curriculum has reached */
    const mv_generation *latest;
    mv_generation *next;
    mv_evaluator *evaluator;
    mv_effort *effort;
} mv_improvement;

/* The run file stores it for each generation, under its name. It is zeros at first, and in the rows
 * of a file that lacks it. */
typedef struct mv_state_array {
    const char *name;
    enum { MV_OF_INT32, MV_OF_FLOAT, MV_OF_DOUBLE } type;
    enum { MV_BY_INDIVIDUAL, MV_BY_ROW } length; /* of the population, or of a genome */
    const char *description;
} mv_state_array;

typedef struct mv_strategy {
    const char *name;
    mv_population_sizes (*sizes)(int mu, int lambda);
    /* NULL where children have no parents, and are drawn at random. */
    mv_status (*select_parents)(const mv_parent_selection *m, const gsl_rng *rng, mv_error *error);
    /* Moves the survivors to the front; their merit then orders them. NULL keeps the fittest. */
    mv_status (*survive)(const mv_survival *s, mv_error *error);
    unsigned uses; /* MV_USES_ bits */
    /* The rest may be left out. */
    mv_state_array state[MV_MOST_STATE_ARRAYS];
    /* Changes the children in place, by play of its own. */
    mv_status (*improve)(const mv_improvement *improvement, mv_error *error);
    mv_task_function *tasks[3];                /* of its maps */
    void (*simplify)(const mv_genome *genome); /* a random one, for the first generation */
    int revisions; /* how often the same options came to breed otherwise */
    /* Refuses an experiment that it cannot run. */
    mv_status (*check)(const mv_experiment *experiment, mv_error *error);
} mv_strategy;

/* Ends with a NULL name. */
extern const mv_strategy mv_strategies[];

/* NULL if there is none. */
const mv_strategy *mv_strategy_named(const char *name);

/* Places in the state of nsga2, and of map-elites. */
enum { MV_CROWDING = 0, MV_CELLS = 0, MV_PLAYS };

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
