#include "search/evolution.h"
#include "genome/rule.h"

#include <math.h>
#include <stdlib.h>

mv_status mv_evolution_init(mv_evolution *evolution, const mv_experiment *experiment,
                            mv_error *error)
{
    const mv_shape shape = mv_experiment_shape(experiment);
    mv_evolution *e = evolution;
    *e = (mv_evolution){
        .experiment = experiment,
        .parent_fitness = calloc((size_t)shape.parents, sizeof *e->parent_fitness),
        .mate_of = calloc((size_t)shape.individuals, sizeof *e->mate_of),
        .rng = mv_random_alloc(),
        .race = experiment->strategy->races ? mv_race_new(experiment) : NULL,
    };
    if (!e->parent_fitness || !e->mate_of || !e->rng || (experiment->strategy->races && !e->race))
        return MV_NO_MEMORY(error);
    MV_TRY(mv_generation_init(&e->latest, &shape, error));
    return mv_generation_init(&e->next, &shape, error);
}

void mv_evolution_free(mv_evolution *evolution)
{
    mv_generation_free(&evolution->latest);
    mv_generation_free(&evolution->next);

    free(evolution->parent_fitness);
    free(evolution->mate_of);

    free(evolution->rng);
    mv_race_free(evolution->race);
    *evolution = (mv_evolution){0};
}

static const gsl_rng *random_for(mv_evolution *e, mv_purpose purpose)
{
    mv_random_start(e->rng, (uint64_t)e->experiment->seed, e->generations_done, purpose);
    return e->rng;
}

static void choose_level_seeds(mv_evolution *e)
{
    const mv_seed_list *list = &e->experiment->level_seeds;
    const int count = e->experiment->seeds_per_generation;
    const gsl_rng *rng = random_for(e, MV_FOR_LEVEL_SEEDS);
    for (int i = 0; i < count; i++)
        e->next.level_seeds[i] =
            list->count > 0 ? list->seeds[((int64_t)e->generations_done * count + i) % list->count]
                            : mv_random_below(rng, MV_FIRST_VALIDATION_SEED);
}

static void draw_at_random(mv_evolution *e, int count)
{
    const mv_experiment *x = e->experiment;
    const gsl_rng *rng = random_for(e, MV_FOR_RANDOM_GENOMES);
    for (int i = 0; i < count; i++) {
        const mv_genome genome = {x->task.encoding, x->task.rows,
                                  e->next.population + (size_t)i * mv_experiment_genome_size(x)};
        mv_operators_of(x->task.encoding)->randomise(&genome, &x->variation, rng);
        if (e->race) { /* it builds a list up, and would only have to clear the others away */
            mv_rule first;
            genome.encoding->rule_format->read(&genome, 0, &first);
            genome.encoding->rule_format->write(&genome, &first, 1);
        }
        e->next.bred_from[i] = MV_NO_PARENT;
    }
}

static mv_status breed(mv_evolution *e, mv_error *error)
{
    const mv_experiment *x = e->experiment;
    const mv_population_sizes sizes = mv_experiment_sizes(x);
    const size_t genes = mv_experiment_genome_size(x);
    if (e->generations_done == 0) {
        draw_at_random(e, sizes.individuals);
        if (x->initial_count > 0)
            memcpy(e->next.population, x->initial_genomes, (size_t)x->initial_count * genes);
        return MV_OK;
    }

    int32_t *bred_from = e->next.bred_from;
    if (x->strategy->select_parents) {
        for (int i = 0; i < sizes.parents; i++)
            e->parent_fitness[i] = e->latest.fitness[e->latest.parent_index[i]];
        const mv_parent_selection selection = {sizes, e->parent_fitness, bred_from, e->mate_of};
        MV_TRY(x->strategy->select_parents(&selection, random_for(e, MV_FOR_SELECTION), error));
    } else {
        draw_at_random(e, sizes.children);
    }
    for (int i = 0; i < sizes.individuals; i++) {
        if (i >= sizes.children)
            bred_from[i] = i - sizes.children;
        if (bred_from[i] != MV_NO_PARENT)
            memcpy(e->next.population + (size_t)i * genes,
                   e->latest.parents + (size_t)bred_from[i] * genes, genes);
    }
    if (x->strategy->select_parents && !e->race) {
        const mv_offspring offspring = {x->task.encoding,   x->task.rows,      sizes.children,
                                        e->next.population, e->latest.parents, bred_from,
                                        e->mate_of};
        mv_operators_of(x->task.encoding)
            ->vary(&offspring, &x->variation, random_for(e, MV_FOR_VARIATION));
    }
    return MV_OK;
}

static mv_gene *child_to_race(const mv_evolution *e)
{
    return e->next.population +
           (size_t)e->children_raced * mv_experiment_genome_size(e->experiment);
}

static bool is_racing(const mv_evolution *e)
{
    return e->race && e->generations_done > 0 &&
           e->children_raced < mv_experiment_sizes(e->experiment).children;
}

static void begin_next_race(mv_evolution *e)
{
    if (is_racing(e))
        mv_race_begin(e->race, child_to_race(e), e->generations_done, e->children_raced);
}

double mv_evolution_most_outcomes(const mv_experiment *experiment)
{
    const mv_shape shape = mv_experiment_shape(experiment);
    return fmax((double)shape.individuals * shape.seeds * shape.levels,
                experiment->strategy->races ? mv_race_most_outcomes(experiment) : 0);
}

mv_status mv_evolution_ask(mv_evolution *evolution, mv_batch *batch, mv_error *error)
{
    mv_evolution *e = evolution;
    const mv_experiment *x = e->experiment;
    if (!e->is_bred) {
        choose_level_seeds(e);
        MV_TRY(breed(e, error));
        e->is_bred = true;
        e->race_steps = e->children_raced = 0;
        begin_next_race(e);
    }
    *batch = is_racing(e)
                 ? *mv_race_round(e->race)
                 : (mv_batch){x->task, x->seeds_per_generation, mv_experiment_sizes(x).individuals,
                              e->next.level_seeds, e->next.population};
    return MV_OK;
}

static mv_status tell_race(mv_evolution *e, const mv_outcome *outcomes, mv_error *error)
{
    MV_TRY(mv_race_tell(e->race, outcomes, &e->race_steps, error));
    if (!mv_race_round(e->race)) {
        memcpy(child_to_race(e), mv_race_incumbent(e->race),
               mv_experiment_genome_size(e->experiment));
        e->children_raced++;
        begin_next_race(e);
    }
    return MV_OK;
}

mv_status mv_evolution_tell(mv_evolution *evolution, const mv_outcome *outcomes, int64_t steps,
                            mv_error *error)
{
    if (is_racing(evolution)) {
        evolution->race_steps += steps;
        return tell_race(evolution, outcomes, error);
    }
    mv_generation *next = &evolution->next;
    MV_TRY(mv_generation_assess(next, evolution->experiment, outcomes, error));
    next->validation = NAN;
    next->evaluations =
        (evolution->generations_done + 1) * mv_experiment_evaluations(evolution->experiment);
    next->steps += evolution->race_steps;
    return MV_OK;
}

void mv_evolution_adopt_next(mv_evolution *evolution)
{
    const mv_generation spare = evolution->latest;
    evolution->latest = evolution->next;
    evolution->next = spare;
    evolution->generations_done++;
    evolution->is_bred = false;
}
