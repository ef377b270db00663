#include "evolve/evolution.h"

#include <math.h>
#include <stdlib.h>

#include "base/clock.h"
#include "evolve/score.h"

mv_status mv_evolution_init(mv_evolution *evolution, const mv_experiment *experiment,
                            mv_error *error)
{
    const mv_shape shape = mv_experiment_shape(experiment);
    const size_t individuals = (size_t)shape.individuals;
    const mv_seed_list *list = &experiment->level_seeds;
    mv_evolution *e = evolution;
    *e = (mv_evolution){
        .experiment = experiment,
        .champion = mv_champion_vacant(malloc(mv_experiment_genome_size(experiment))),
        .outcomes =
            calloc(individuals * (size_t)shape.seeds * (size_t)shape.levels, sizeof *e->outcomes),
        .parent_fitness = calloc((size_t)shape.parents, sizeof *e->parent_fitness),
        .mate_of = calloc(individuals, sizeof *e->mate_of),
        .rng = mv_chance_alloc(),
        .one_level = list->count > 0,
    };
    for (int i = 1; i < list->count; i++)
        e->one_level &= list->seeds[i] == list->seeds[0];
    if (!e->champion.genes || !e->outcomes || !e->parent_fitness || !e->mate_of || !e->rng)
        return MV_NO_MEMORY(error);
    const mv_batch like = {experiment->task, shape.seeds, shape.individuals, NULL, NULL};
    if ((experiment->task.shortcuts & MV_SKIP_TWINS) && !(e->twins = mv_twins_new(&like)))
        return MV_NO_MEMORY(error);
    MV_TRY(mv_generation_init(&e->latest, &shape, error));
    return mv_generation_init(&e->next, &shape, error);
}

void mv_evolution_free(mv_evolution *evolution)
{
    mv_generation_free(&evolution->latest);
    mv_generation_free(&evolution->next);
    free(evolution->champion.genes);
    free(evolution->outcomes);
    free(evolution->parent_fitness);
    free(evolution->mate_of);
    mv_twins_free(evolution->twins);
    gsl_rng_free(evolution->rng);
    *evolution = (mv_evolution){0};
}

static const gsl_rng *chance_for(mv_evolution *e, mv_purpose purpose)
{
    mv_chance_start(e->rng, (uint64_t)e->experiment->seed, e->generations_done, purpose);
    return e->rng;
}

static void choose_level_seeds(mv_evolution *e)
{
    const mv_seed_list *list = &e->experiment->level_seeds;
    const int count = e->experiment->seeds_per_generation;
    const gsl_rng *rng = chance_for(e, MV_FOR_LEVEL_SEEDS);
    for (int i = 0; i < count; i++)
        e->next.level_seeds[i] =
            list->count > 0 ? list->seeds[((int64_t)e->generations_done * count + i) % list->count]
                            : mv_chance_below(rng, MV_FIRST_VALIDATION_SEED);
}

static void draw_at_random(mv_evolution *e, int count)
{
    const mv_experiment *x = e->experiment;
    const gsl_rng *rng = chance_for(e, MV_FOR_RANDOM_GENOMES);
    for (int i = 0; i < count; i++) {
        const mv_genome genome = {x->task.kind, x->task.rows,
                                  e->next.population + (size_t)i * mv_experiment_genome_size(x)};
        mv_breeder_of(x->task.kind)->randomise(&genome, &x->variation, rng);
        e->next.bred_from[i] = MV_NO_PARENT;
    }
}

static mv_status breed(mv_evolution *e, mv_error *error)
{
    const mv_experiment *x = e->experiment;
    const mv_census census = mv_experiment_census(x);
    const size_t genes = mv_experiment_genome_size(x);
    if (e->generations_done == 0) {
        draw_at_random(e, census.individuals);
        if (x->founder_count > 0)
            memcpy(e->next.population, x->founders, (size_t)x->founder_count * genes);
        return MV_OK;
    }

    int32_t *bred_from = e->next.bred_from;
    if (x->strategy->match) {
        for (int i = 0; i < census.parents; i++)
            e->parent_fitness[i] = e->latest.fitness[e->latest.parent_index[i]];
        const mv_matchmaking matchmaking = {census, e->parent_fitness, bred_from, e->mate_of};
        MV_TRY(x->strategy->match(&matchmaking, chance_for(e, MV_FOR_SELECTION), error));
    } else {
        draw_at_random(e, census.children);
    }
    for (int i = 0; i < census.individuals; i++) {
        if (i >= census.children)
            bred_from[i] = i - census.children;
        if (bred_from[i] != MV_NO_PARENT)
            memcpy(e->next.population + (size_t)i * genes,
                   e->latest.parents + (size_t)bred_from[i] * genes, genes);
    }
    if (x->strategy->match) {
        const mv_brood brood = {x->task.kind,       x->task.rows,      census.children,
                                e->next.population, e->latest.parents, bred_from,
                                e->mate_of};
        mv_breeder_of(x->task.kind)->vary(&brood, &x->variation, chance_for(e, MV_FOR_VARIATION));
    }
    return MV_OK;
}

static mv_status validate(const mv_evolution *e, const mv_evaluator *evaluator,
                          const mv_gene *genes, double *validation, mv_error *error)
{
    double scores[MV_VALIDATION_SEEDS];
    MV_TRY(mv_score_on_seeds(evaluator, &e->experiment->task, genes, MV_FIRST_VALIDATION_SEED,
                             MV_VALIDATION_SEEDS, scores, error));
    *validation = mv_estimate_mean(scores, MV_VALIDATION_SEEDS).mean;
    return MV_OK;
}

mv_status mv_evolution_advance(mv_evolution *evolution, const mv_evaluator *evaluator,
                               mv_error *error)
{
    const double start = mv_clock_seconds();
    const mv_experiment *x = evolution->experiment;
    const int individuals = mv_experiment_census(x).individuals;
    const int count = evolution->generations_done + 1;
    mv_generation *next = &evolution->next;
    choose_level_seeds(evolution);
    MV_TRY(breed(evolution, error));

    const mv_batch batch = {x->task, x->seeds_per_generation, individuals, next->level_seeds,
                            next->population};
    mv_effort effort = {0};
    MV_TRY(evolution->twins
               ? mv_twins_play(evolution->twins, evaluator, &batch, evolution->outcomes, &effort,
                               error)
               : evaluator->play(evaluator->self, &batch, evolution->outcomes, &effort, error));
    MV_TRY(mv_generation_assess(next, x, evolution->outcomes, error));

    next->validation = NAN;
    if (count % MV_VALIDATION_INTERVAL == 0 && !evolution->one_level)
        MV_TRY(validate(evolution, evaluator, next->parents, &next->validation, error));
    next->evaluations = (int64_t)count * individuals * x->seeds_per_generation;
    next->steps_skipped = effort.steps_skipped;
    next->seconds = mv_clock_seconds() - start;
    mv_evolution_adopt_next(evolution);
    return MV_OK;
}

mv_champion mv_champion_vacant(mv_gene *genes)
{
    mv_champion champion = {.validation = NAN, .genes = genes};
    for (int i = 0; i < MV_TEST_SEEDS; i++)
        champion.test[i] = NAN;
    return champion;
}

void mv_champion_challenge(mv_champion *champion, int generation, double validation,
                           const mv_gene *genes, size_t genome_size)
{
    if (isnan(champion->validation) || validation > champion->validation) {
        champion->generation = generation;
        champion->validation = validation;
        memcpy(champion->genes, genes, genome_size);
    }
}

static void challenge_with_latest(mv_evolution *e, double validation)
{
    mv_champion_challenge(&e->champion, e->generations_done - 1, validation, e->latest.parents,
                          mv_experiment_genome_size(e->experiment));
}

void mv_evolution_adopt_next(mv_evolution *evolution)
{
    const mv_generation spare = evolution->latest;
    evolution->latest = evolution->next;
    evolution->next = spare;
    evolution->generations_done++;
    challenge_with_latest(evolution, evolution->latest.validation);
}

mv_status mv_evolution_conclude(mv_evolution *evolution, const mv_evaluator *evaluator,
                                mv_error *error)
{
    if (isnan(evolution->latest.validation) && !evolution->one_level) {
        double validation;
        MV_TRY(validate(evolution, evaluator, evolution->latest.parents, &validation, error));
        challenge_with_latest(evolution, validation);
    }
    return mv_score_on_seeds(evaluator, &evolution->experiment->task, evolution->champion.genes,
                             MV_FIRST_TEST_SEED, MV_TEST_SEEDS, evolution->champion.test, error);
}
