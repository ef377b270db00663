/* Everything that a run's results follow from. */
#ifndef MV_SEARCH_EXPERIMENT_H
#define MV_SEARCH_EXPERIMENT_H

#include "genome/operators.h"
#include "marevo/run.h"
#include "play/batch.h"
#include "search/strategy.h"

enum {
    MV_VALIDATION_INTERVAL = 25,

    MV_MAX_POPULATION = 100000,
    MV_MAX_POPULATION_GENES = 250000000,
    MV_MAX_GENERATIONS = 10000000,
    MV_MAX_SEEDS = 1000000, /* in a list */
};

/* It borrows what it points to. */
typedef struct mv_experiment {
    mv_task task;
    mv_variation variation;
    const mv_strategy *strategy;
    int mu, lambda;
    int64_t seed;
    int seeds_per_generation;
    mv_seed_list level_seeds; /* taken in turn, round and round; if empty, they are drawn */
    int initial_count;        /* genomes that the first generation starts with */
    mv_gene *initial_genomes;
} mv_experiment;

static inline mv_population_sizes mv_experiment_sizes(const mv_experiment *experiment)
{
    return experiment->strategy->sizes(experiment->mu, experiment->lambda);
}

static inline size_t mv_experiment_genome_size(const mv_experiment *experiment)
{
    return mv_genome_size(experiment->task.encoding, experiment->task.rows);
}

#endif
