/* The table of strategies, with those that are only a few lines. */
#include <gsl/gsl_interp.h>
#include <math.h>
#include <stdlib.h>

#include "base/text.h"
#include "genome/operators.h"
#include "play/sample.h"
#include "search/parameters.h"
#include "search/race/race.h"
#include "search/strategy.h"

mv_status mv_es_improve(const mv_improvement *m, mv_error *error);
mv_status mv_es_check(const mv_experiment *x, mv_error *error);
mv_task_function mv_es_play, mv_es_sum;

static mv_population_sizes plus_sizes(int mu, int lambda)
{
    return (mv_population_sizes){.individuals = mu + lambda, .children = lambda, .parents = mu};
}

static mv_population_sizes comma_sizes(int mu, int lambda)
{
    return (mv_population_sizes){.individuals = lambda, .children = lambda, .parents = mu};
}

static mv_population_sizes elitist_sizes(int mu, int lambda)
{
    return (mv_population_sizes){
        .individuals = mu + lambda, .children = lambda, .parents = mu + lambda};
}

static mv_population_sizes random_sizes(int mu, int lambda)
{
    return (mv_population_sizes){
        .individuals = mu + lambda, .children = mu + lambda, .parents = mu};
}

static mv_population_sizes race_sizes(int mu, int lambda)
{
    return (mv_population_sizes){
        .individuals = mu, .children = mu, .parents = mu, .trials = lambda};
}

/* Parents take turns from the best, so the best get what is left over. */
static mv_status select_in_turn(const mv_parent_selection *m, const gsl_rng *rng, mv_error *error)
{
    (void)error;
    const int parents = m->sizes.parents;
    for (int child = 0; child < m->sizes.children; child++) {
        m->parent_of[child] = child % parents;
        m->mate_of[child] =
            parents > 1 ? (child + 1 + mv_random_below(rng, parents - 1)) % parents : 0;
    }
    return MV_OK;
}

/* `edges[i]` is where parent i's share of the wheel begins. `barred` may be -1. */
static int spin(const double *edges, int parents, int barred, const gsl_rng *rng)
{
    const double gap = barred < 0 ? 0 : edges[barred + 1] - edges[barred];
    const double total = edges[parents] - gap;
    double ball = gsl_rng_uniform(rng) * total;
    if (barred >= 0 && ball >= edges[barred])
        ball += gap;

    const int drawn = (int)gsl_interp_bsearch(edges, ball, 0, (size_t)parents);
    if (total > 0 && drawn != barred)
        return drawn;
    /* Nobody who may be drawn has a share, so all are equal. */
    return (barred + 1 + mv_random_below(rng, parents - (barred >= 0))) % parents;
}

static mv_status select_by_roulette(const mv_parent_selection *m, const gsl_rng *rng,
                                    mv_error *error)
{
    const int parents = m->sizes.parents;
    double *edges = calloc((size_t)parents + 1, sizeof *edges);
    if (!edges)
        return MV_NO_MEMORY(error);
    /* Weights can make fitness negative; shares are then measured from the worst. */
    const double zero = fmin(0, m->parent_fitness[parents - 1]);
    for (int i = 0; i < parents; i++)
        edges[i + 1] = edges[i] + (m->parent_fitness[i] - zero);

    for (int child = 0; child < m->sizes.children; child++) {
        const bool second_of_pair = child % 2;
        m->parent_of[child] =
            second_of_pair ? m->mate_of[child - 1] : spin(edges, parents, -1, rng);
        m->mate_of[child] = second_of_pair ? m->parent_of[child - 1]
                                           : spin(edges, parents, m->parent_of[child], rng);
    }
    free(edges);
    return MV_OK;
}

const mv_strategy mv_strategies[] = {
    {"plus", plus_sizes, select_in_turn, NULL, MV_USES_RATES},
    {"comma", comma_sizes, select_in_turn, NULL, MV_USES_RATES},
    {"roulette", elitist_sizes, select_by_roulette, NULL, MV_USES_RATES},
    {"random", random_sizes, NULL, NULL, MV_USES_RATES},
    {"race", race_sizes, select_in_turn, NULL, MV_USES_RACING,
     .state = {{"round_doublings", MV_OF_INT32, MV_BY_INDIVIDUAL,
                "how often its rounds have doubled"},
               {"idle_generations", MV_OF_INT32, MV_BY_INDIVIDUAL,
                "generations in a row with no gain"}},
     .improve = mv_race, .tasks = {mv_race_scout, mv_race_screen, mv_race_match},
     .simplify = mv_race_simplify, .revisions = 1},
    {"tournament", elitist_sizes, mv_select_by_tournament, NULL,
     MV_USES_RATES | MV_USES_TOURNAMENTS},
    {"lexicase", elitist_sizes, mv_select_by_lexicase, NULL, MV_USES_RATES | MV_USES_CASES},
    {"nsga2", plus_sizes, mv_nsga2_select, mv_nsga2_survive, MV_USES_RATES | MV_USES_OBJECTIVES,
     .state = {{"crowding", MV_OF_DOUBLE, MV_BY_INDIVIDUAL, "crowding distance"}}},
    {"map-elites", plus_sizes, mv_map_elites_select, mv_map_elites_survive,
     MV_USES_RATES | MV_USES_ARCHIVE,
     .state = {{"cell", MV_OF_INT32, MV_BY_INDIVIDUAL, "cell of the archive"},
               {"plays", MV_OF_INT32, MV_BY_INDIVIDUAL, "generations that the means are over"}}},
    {"es", race_sizes, select_in_turn, NULL, MV_USES_ES,
     .state = {{"gradient_mean", MV_OF_FLOAT, MV_BY_ROW, "Adam's running mean of the gradient"},
               {"gradient_square", MV_OF_FLOAT, MV_BY_ROW, "and of its square"},
               {"calibration", MV_OF_FLOAT, MV_BY_ROW,
                "what scales the noise: for a network, the inputs' means, and one over their "
                "deviations"}},
     .improve = mv_es_improve, .tasks = {mv_es_play, mv_es_sum, mv_sample_episodes},
     .check = mv_es_check},
    {NULL},
};

const mv_strategy *mv_strategy_named(const char *name)
{
    const mv_strategy *strategy = mv_strategies;
    while (strategy->name && !mv_text_same(strategy->name, name))
        strategy++;
    return strategy->name ? strategy : NULL;
}
