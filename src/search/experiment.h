/* Everything that a run's results follow from. */
#ifndef MV_SEARCH_EXPERIMENT_H
#define MV_SEARCH_EXPERIMENT_H

#include "genome/operators.h"
#include "marevo/run.h"
#include "play/batch.h"
#include "search/strategy.h"

enum {
    /* Between candidates for champion, by the kind of budget. */
    MV_VALIDATION_GENERATIONS = 25,
    MV_VALIDATION_EVALUATIONS = 1250,
    MV_VALIDATION_STEPS = 10000000,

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
    int race_length;
    double size_price;
    int64_t validate_every; /* evaluations; 0 for every MV_VALIDATION_STEPS steps */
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

/* What a generation costs: individuals x seeds, and a race's challengers. */
static inline int64_t mv_experiment_evaluations(const mv_experiment *x)
{
    return (int64_t)mv_experiment_sizes(x).individuals *
           (x->seeds_per_generation + (x->strategy->races ? x->lambda : 0));
}

static inline size_t mv_experiment_genome_size(const mv_experiment *experiment)
{
    return mv_genome_size(experiment->task.encoding, experiment->task.rows);
}

#endif
