/* Everything that a run's results follow from. */
#ifndef MV_EVOLVE_EXPERIMENT_H
#define MV_EVOLVE_EXPERIMENT_H

#include "evolve/batch.h"
#include "evolve/breeder.h"
#include "evolve/strategy.h"

enum {
    MV_FIRST_VALIDATION_SEED = 2000000000, /* and none from here up is ever trained on */
    MV_VALIDATION_SEEDS = 50,
    MV_VALIDATION_INTERVAL = 25,
    MV_FIRST_TEST_SEED = 2100000000,
    MV_TEST_SEEDS = 200,

    MV_MAX_POPULATION = 100000,
    MV_MAX_POPULATION_GENES = 250000000,
    MV_MAX_GENERATIONS = 10000000,
    MV_MAX_SEEDS = 1000000, /* in a list */
};

typedef struct mv_seed_list {
    int count;
    int32_t *seeds;
} mv_seed_list;

/* It borrows what it points to. */
typedef struct mv_experiment {
    mv_task task;
    mv_variation variation;
    const mv_strategy *strategy;
    int mu, lambda;
    int64_t seed;
    int seeds_per_generation;
    mv_seed_list level_seeds; /* taken in turn, round and round; if empty, they are drawn */
    int founder_count;        /* genomes that the first generation starts with */
    mv_gene *founders;
} mv_experiment;

static inline mv_census mv_experiment_census(const mv_experiment *experiment)
{
    return experiment->strategy->census(experiment->mu, experiment->lambda);
}

static inline size_t mv_experiment_genome_size(const mv_experiment *experiment)
{
    return mv_genome_size(experiment->task.kind, experiment->task.rows);
}

#endif
