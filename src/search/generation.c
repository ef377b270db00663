#include "search/generation.h"

#include <gsl/gsl_statistics_double.h>
#include <stdlib.h>

#include "base/util.h"

mv_shape mv_experiment_shape(const mv_experiment *experiment)
{
    const mv_population_sizes sizes = mv_experiment_sizes(experiment);
    const mv_task *task = &experiment->task;
    return (mv_shape){sizes.individuals,
                      sizes.parents,
                      task->rows,
                      task->encoding->columns,
                      experiment->seeds_per_generation,
                      mv_suite_level_count(&task->suite)};
}

mv_status mv_generation_init(mv_generation *generation, const mv_shape *shape, mv_error *error)
{
    const size_t individuals = (size_t)shape->individuals, parents = (size_t)shape->parents;
    const size_t genes = (size_t)shape->rows * (size_t)shape->columns;
    const size_t episodes = (size_t)shape->seeds * (size_t)shape->levels;
    mv_generation *g = generation;
    *g = (mv_generation){
        .level_seeds = calloc((size_t)shape->seeds, sizeof *g->level_seeds),
        .fitness = calloc(individuals, sizeof *g->fitness),
        .bred_from = calloc(individuals, sizeof *g->bred_from),
        .population = calloc(individuals, genes),
        .parent_index = calloc(parents, sizeof *g->parent_index),
        .parents = calloc(parents, genes),
        .best_fitness = calloc(episodes, sizeof *g->best_fitness),
        .best_distance = calloc(episodes, sizeof *g->best_distance),
        .best_ending = calloc(episodes, sizeof *g->best_ending),
        .endings = calloc((size_t)shape->levels * MV_ENDINGS, sizeof *g->endings),
    };
    if (!g->level_seeds || !g->fitness || !g->bred_from || !g->population || !g->parent_index ||
        !g->parents || !g->best_fitness || !g->best_distance || !g->best_ending || !g->endings)
        return MV_NO_MEMORY(error);
    return MV_OK;
}

void mv_generation_free(mv_generation *generation)
{
    free(generation->level_seeds);
    free(generation->fitness);
    free(generation->bred_from);
    free(generation->population);
    free(generation->parent_index);
    free(generation->parents);
    free(generation->best_fitness);
    free(generation->best_distance);
    free(generation->best_ending);
    free(generation->endings);
    *generation = (mv_generation){0};
}

static const mv_outcome *outcomes_of(const mv_outcome *outcomes, const mv_shape *shape, int seed,
                                     int individual)
{
    return outcomes +
           ((size_t)individual * (size_t)shape->seeds + (size_t)seed) * (size_t)shape->levels;
}

static void tally(mv_generation *g, const mv_shape *shape, const mv_suite *suite,
                  const mv_outcome *outcomes)
{
    g->steps = 0;
    memset(g->endings, 0, (size_t)shape->levels * MV_ENDINGS * sizeof *g->endings);
    for (int individual = 0; individual < shape->individuals; individual++) {
        double sum = 0;
        for (int seed = 0; seed < shape->seeds; seed++) {
            const mv_outcome *played = outcomes_of(outcomes, shape, seed, individual);
            sum += mv_suite_fitness(suite, played);
            for (int level = 0; level < shape->levels; level++) {
                g->steps += played[level].steps;
                g->endings[level * MV_ENDINGS + played[level].ending]++;
            }
        }
        g->fitness[individual] = sum / shape->seeds;
    }
}

typedef struct ranked {
    double fitness;
    int individual;
} ranked;

/* Children come first in a generation, so among equals a child ranks above a parent. */
static int best_first(const void *left, const void *right)
{
    const ranked *a = left, *b = right;
    if (a->fitness != b->fitness)
        return a->fitness > b->fitness ? -1 : 1;
    return a->individual - b->individual;
}

static void describe_fitness(mv_generation *g, const ranked *ranking, size_t count)
{
    const size_t stride = sizeof *ranking / sizeof(double);
    g->best = ranking[0].fitness;
    g->worst = ranking[count - 1].fitness;
    g->median = gsl_stats_median_from_sorted_data(&ranking[0].fitness, stride, count);
    g->mean = gsl_stats_mean(g->fitness, 1, count);
    g->sd = count > 1 ? gsl_stats_sd_m(g->fitness, 1, count, g->mean) : 0;
}

static void describe_best(mv_generation *g, const mv_shape *shape, const mv_suite *suite,
                          const mv_outcome *outcomes)
{
    for (int seed = 0, i = 0; seed < shape->seeds; seed++) {
        const mv_outcome *played = outcomes_of(outcomes, shape, seed, g->parent_index[0]);
        for (int level = 0; level < shape->levels; level++, i++) {
            g->best_fitness[i] = mv_outcome_fitness(&played[level], &suite->weights);
            g->best_distance[i] = played[level].distance;
            g->best_ending[i] = (int8_t)played[level].ending;
        }
    }
}

/* Counting each gene's values gives the mean over all pairs without visiting the pairs. */
static double diversity_of(const mv_gene *population, int individuals, int genes)
{
    enum { BLOCK = 16, VALUES = UINT8_MAX + 1 };
    const double pairs = (double)individuals * (individuals - 1) / 2 * genes;
    int64_t agreeing = 0;
    for (int first = 0; first < genes; first += BLOCK) {
        int32_t counts[BLOCK][VALUES] = {{0}};
        const int width = mv_min(BLOCK, genes - first);
        for (int individual = 0; individual < individuals; individual++) {
            const mv_gene *block = population + (size_t)individual * (size_t)genes + first;
            for (int i = 0; i < width; i++)
                agreeing += counts[i][(uint8_t)block[i]]++;
        }
    }
    return pairs > 0 ? 1 - (double)agreeing / pairs : 0;
}

mv_status mv_generation_assess(mv_generation *generation, const mv_experiment *experiment,
                               const mv_outcome *outcomes, mv_error *error)
{
    const mv_shape shape = mv_experiment_shape(experiment);
    const size_t count = (size_t)shape.individuals, genes = mv_experiment_genome_size(experiment);
    ranked *ranking = calloc(count, sizeof *ranking);
    if (!ranking)
        return MV_NO_MEMORY(error);

    tally(generation, &shape, &experiment->task.suite, outcomes);
    for (int i = 0; i < shape.individuals; i++)
        ranking[i] = (ranked){generation->fitness[i], i};
    qsort(ranking, count, sizeof *ranking, best_first);
    for (size_t i = 0; i < (size_t)shape.parents; i++) {
        generation->parent_index[i] = ranking[i].individual;
        memcpy(generation->parents + i * genes,
               generation->population + (size_t)ranking[i].individual * genes, genes);
    }
    describe_fitness(generation, ranking, count);
    describe_best(generation, &shape, &experiment->task.suite, outcomes);
    generation->diversity = diversity_of(generation->population, shape.individuals, (int)genes);
    free(ranking);
    return MV_OK;
}
