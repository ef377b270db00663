#include "search/assess.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

static size_t first_of(const mv_played *played, int individual)
{
    return (size_t)individual * (size_t)played->count;
}

/* The sum over each seed's levels, averaged over the seeds. A sample stands for all. */
static double fitness_of(const mv_played *played, int individual, const mv_shape *shape,
                         const mv_weights *weights)
{
    const mv_outcome *outcomes = played->outcomes + first_of(played, individual);
    double sum = 0, of_seed = 0;
    for (int i = 0; i < played->count; i++) {
        of_seed += mv_outcome_fitness(&outcomes[i], weights);
        if (i + 1 == played->count || (played->slots[i] + 1) % shape->levels == 0) {
            sum += of_seed;
            of_seed = 0;
        }
    }
    return sum / ((double)played->count / shape->levels);
}

static void tally(mv_generation *g, const mv_shape *shape, const mv_experiment *x,
                  const mv_played *played)
{
    const mv_weights *weights = &x->task.suite.weights;
    const size_t slots = (size_t)mv_experiment_slots(x);
    g->steps = 0;
    memset(g->endings, 0, (size_t)shape->levels * MV_ENDINGS * sizeof *g->endings);
    for (size_t i = 0; g->scores && i < (size_t)shape->individuals * slots; i++)
        g->scores[i] = NAN;
    for (int individual = 0; individual < shape->individuals; individual++) {
        const mv_outcome *outcomes = played->outcomes + first_of(played, individual);
        for (int i = 0; i < played->count; i++) {
            g->steps += outcomes[i].steps;
            g->endings[played->slots[i] % shape->levels * MV_ENDINGS + outcomes[i].ending]++;
            if (g->scores)
                g->scores[(size_t)individual * slots + (size_t)played->slots[i]] =
                    mv_outcome_fitness(&outcomes[i], weights);
        }
        g->fitness[individual] = fitness_of(played, individual, shape, weights);
    }
}

static void measure(mv_generation *g, const mv_shape *shape, const mv_experiment *x,
                    const mv_played *played)
{
    const mv_batch population = {x->task, .genes = g->population};
    for (int individual = 0; individual < shape->individuals; individual++) {
        const size_t first = first_of(played, individual);
        const mv_performance performance = {mv_batch_genome(&population, individual),
                                            &x->task.suite,
                                            g->fitness[individual],
                                            played->count,
                                            played->outcomes + first,
                                            played->behaviours ? played->behaviours + first : NULL};
        for (int i = 0; i < shape->measures; i++)
            g->measures[individual * shape->measures + i] =
                x->measures.of[i].kind->of(&performance);
    }
}

static void enter_all(const mv_generation *g, mv_contender *contenders, int first, int count)
{
    for (int i = 0; i < count; i++)
        contenders[i] = (mv_contender){g->fitness[first + i], 0, first + i};
}

/* Each island chooses its own, and all of them are then put in one order. */
static mv_status choose_parents(mv_generation *g, const mv_generation *before,
                                const mv_experiment *x, mv_contender *contenders, mv_error *error)
{
    const mv_population_sizes each = mv_island_sizes(x);
    int chosen = 0;
    for (int island = 0; island < mv_experiment_islands(x); island++) {
        const mv_survival survival = {
            x, g, before, island * each.individuals, each.individuals, contenders + chosen};
        enter_all(g, survival.contenders, survival.first, survival.count);
        if (x->strategy->survive)
            MV_TRY(x->strategy->survive(&survival, error));
        else
            mv_contenders_sort(survival.contenders, survival.count);
        for (int i = 0; i < each.parents; i++)
            contenders[chosen++].class = 0;
    }
    mv_contenders_sort(contenders, chosen);
    const size_t genes = mv_experiment_genome_size(x);
    for (size_t i = 0; i < (size_t)chosen; i++) {
        g->parent_index[i] = contenders[i].individual;
        memcpy(g->parents + i * genes, g->population + (size_t)g->parent_index[i] * genes, genes);
    }
    return MV_OK;
}

static void describe_fitness(mv_generation *g, mv_contender *ranking, int individuals)
{
    const size_t stride = sizeof *ranking / sizeof(double), count = (size_t)individuals;
    enter_all(g, ranking, 0, individuals);
    mv_contenders_sort(ranking, individuals);
    g->best = ranking[0].merit;
    g->worst = ranking[count - 1].merit;
    g->median = gsl_stats_median_from_sorted_data(&ranking[0].merit, stride, count);
    g->mean = gsl_stats_mean(g->fitness, 1, count);
    g->sd = count > 1 ? gsl_stats_sd_m(g->fitness, 1, count, g->mean) : 0;
}

static void describe_best(mv_generation *g, const mv_experiment *x, const mv_played *played)
{
    for (int slot = 0; slot < mv_experiment_slots(x); slot++) {
        g->best_fitness[slot] = g->best_distance[slot] = NAN;
        g->best_ending[slot] = MV_NOT_PLAYED;
    }
    const mv_outcome *outcomes = played->outcomes + first_of(played, g->parent_index[0]);
    for (int i = 0; i < played->count; i++) {
        const int slot = played->slots[i];
        g->best_fitness[slot] = mv_outcome_fitness(&outcomes[i], &x->task.suite.weights);
        g->best_distance[slot] = outcomes[i].distance;
        g->best_ending[slot] = (int8_t)outcomes[i].ending;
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

static int last_cell(const mv_played *played, int individual, int episode)
{
    const float x = played->outcomes[first_of(played, individual) + (size_t)episode].distance;
    return x < 0 ? 0 : x < MV_MAX_LENGTH * MV_CELL ? (int)x / MV_CELL : MV_MAX_LENGTH;
}

/* `counts` is all zeros, with room for every cell, and is left so. */
static double behaviour_diversity_of(const mv_played *played, int individuals, int32_t *counts)
{
    const double pairs = (double)individuals * (individuals - 1) / 2 * played->count;
    int64_t agreeing = 0;
    for (int episode = 0; episode < played->count; episode++) {
        for (int individual = 0; individual < individuals; individual++)
            agreeing += counts[last_cell(played, individual, episode)]++;
        for (int individual = 0; individual < individuals; individual++)
            counts[last_cell(played, individual, episode)] = 0;
    }
    return pairs > 0 ? 1 - (double)agreeing / pairs : 0;
}

mv_status mv_generation_assess(mv_generation *generation, const mv_generation *before,
                               const mv_experiment *experiment, const mv_played *played,
                               mv_error *error)
{
    mv_generation *g = generation;
    const mv_shape shape = mv_experiment_shape(experiment);
    tally(g, &shape, experiment, played);
    if (g->measures)
        measure(g, &shape, experiment, played);
    mv_contender *contenders = calloc((size_t)shape.individuals, sizeof *contenders);
    int32_t *counts = calloc(MV_MAX_LENGTH + 1, sizeof *counts);
    const mv_status status = contenders && counts
                                 ? choose_parents(g, before, experiment, contenders, error)
                                 : MV_NO_MEMORY(error);
    if (status == MV_OK) {
        describe_fitness(g, contenders, shape.individuals);
        describe_best(g, experiment, played);
        g->diversity = diversity_of(g->population, shape.individuals, shape.rows * shape.columns);
        g->behaviour_diversity = behaviour_diversity_of(played, shape.individuals, counts);
    }
    free(contenders);
    free(counts);
    return status;
}

mv_status mv_generation_take_scores(mv_generation *generation, const mv_generation *before,
                                    const mv_experiment *experiment, const mv_scores *told,
                                    mv_error *error)
{
    mv_generation *g = generation;
    const size_t slots = (size_t)mv_experiment_slots(experiment), cases = (size_t)told->case_count;
    const size_t measures = (size_t)experiment->measures.count, given = (size_t)told->measure_count;
    for (size_t i = 0; i < (size_t)told->genome_count; i++) {
        g->fitness[i] = told->scores[i];
        if (cases)
            memcpy(g->scores + i * slots, told->cases + i * cases, cases * sizeof *g->scores);
        if (given) {
            g->measures[i * measures] = told->scores[i]; /* an archive's first measure */
            memcpy(g->measures + (i + 1) * measures - given, told->measures + i * given,
                   given * sizeof *g->measures);
        }
    }
    /* Lexicase takes the episodes that have an ending for its cases. */
    for (size_t slot = 0; slot < slots; slot++)
        g->best_ending[slot] = slot < cases ? MV_WON : MV_NOT_PLAYED;
    mv_contender *contenders = calloc((size_t)told->genome_count, sizeof *contenders);
    const mv_status status =
        contenders ? choose_parents(g, before, experiment, contenders, error) : MV_NO_MEMORY(error);
    free(contenders);
    return status;
}
