/* The record of one generation: a row of the run file, and all that the next is bred from. */
#ifndef MV_SEARCH_GENERATION_H
#define MV_SEARCH_GENERATION_H

#include "search/experiment.h"

enum { MV_NO_PARENT = -1 };

typedef struct mv_shape {
    int individuals, parents, rows, columns, seeds, levels;
} mv_shape;

typedef struct mv_generation {
    double best, mean, median, worst, sd;
    double validation;   /* NaN unless the best was validated */
    double diversity;    /* the share of genes in which two individuals differ, on average */
    int64_t evaluations; /* individuals x seeds, so far */
    int64_t steps;

    int32_t *level_seeds;  /* seed */
    double *fitness;       /* individual */
    int32_t *bred_from;    /* individual: which of the previous parents, or MV_NO_PARENT */
    mv_gene *population;   /* individual x row x column */
    int32_t *parent_index; /* parent: which individual */
    mv_gene *parents;      /* parent x row x column, best first */

    double *best_fitness; /* seed x level: the best individual's episodes */
    float *best_distance;
    int8_t *best_ending;
    int32_t *endings; /* level x ending: counts over all individuals and seeds */

    /* These depend on the machine or the shortcuts, and nothing depends on them. */
    double seconds;
    int64_t steps_skipped;

    int32_t champion; /* the generation whose best holds the title after this one */
} mv_generation;

mv_shape mv_experiment_shape(const mv_experiment *experiment);

/* Call mv_generation_free() whether or not this fails. */
mv_status mv_generation_init(mv_generation *generation, const mv_shape *shape, mv_error *error);
void mv_generation_free(mv_generation *generation);

/* Fills in the fitness, the parents and the statistics, from the population's outcomes. */
mv_status mv_generation_assess(mv_generation *generation, const mv_experiment *experiment,
                               const mv_outcome *outcomes, mv_error *error);

#endif
