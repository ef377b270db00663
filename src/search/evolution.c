#include "search/evolution.h"

#include <math.h>
#include <stdlib.h>

#include "search/assess.h"
#include "search/breed.h"

mv_status mv_evolution_init(mv_evolution *evolution, const mv_experiment *experiment,
                            mv_error *error)
{
    const mv_shape shape = mv_experiment_shape(experiment);
    mv_evolution *e = evolution;
    *e = (mv_evolution){
        .experiment = experiment,
        .rng = mv_random_alloc(),
        .race = experiment->strategy->races ? mv_race_new(experiment) : NULL,
    };
    if (!mv_episode_plan_init(&e->plan, experiment) || !e->rng ||
        (experiment->strategy->races && !e->race))
        return MV_NO_MEMORY(error);
    MV_TRY(mv_generation_init(&e->latest, &shape, error));
    return mv_generation_init(&e->next, &shape, error);
}

void mv_evolution_free(mv_evolution *evolution)
{
    mv_generation_free(&evolution->latest);
    mv_generation_free(&evolution->next);
    mv_episode_plan_free(&evolution->plan);
    free(evolution->rng);
    mv_race_free(evolution->race);
    *evolution = (mv_evolution){0};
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
        mv_race_begin(e->race, child_to_race(e), e->generations_done, e->children_raced,
                      mv_stage_difficulty(e->experiment, e->plan.stage));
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
        e->population =
            mv_episode_plan_make(&e->plan, x, e->generations_done, &e->latest, &e->next, e->rng);
        MV_TRY(mv_breed(x, e->generations_done, &e->latest, &e->next, e->rng, error));
        e->is_bred = true;
        e->race_steps = e->children_raced = 0;
        begin_next_race(e);
    }
    *batch = is_racing(e) ? *mv_race_round(e->race) : e->population;
    return MV_OK;
}

static mv_status tell_race(mv_evolution *e, const mv_outcome *outcomes,
                           const mv_behaviour *behaviours, mv_error *error)
{
    MV_TRY(mv_race_tell(e->race, outcomes, behaviours, &e->race_steps, error));
    if (!mv_race_round(e->race)) {
        const size_t size = mv_experiment_genome_size(e->experiment);
        if (memcmp(child_to_race(e), mv_race_incumbent(e->race), size) != 0)
            e->next.operators[e->children_raced] |= MV_BY_RACE;
        memcpy(child_to_race(e), mv_race_incumbent(e->race), size);
        e->children_raced++;
        begin_next_race(e);
    }
    return MV_OK;
}

mv_status mv_evolution_tell(mv_evolution *evolution, const mv_outcome *outcomes,
                            const mv_behaviour *behaviours, int64_t steps, mv_error *error)
{
    if (is_racing(evolution)) {
        evolution->race_steps += steps;
        return tell_race(evolution, outcomes, behaviours, error);
    }
    mv_generation *next = &evolution->next;
    const mv_played played = {evolution->plan.count, evolution->plan.slots, outcomes, behaviours};
    MV_TRY(mv_generation_assess(next, &evolution->latest, evolution->experiment, &played, error));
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
    mv_episode_plan_review(&evolution->plan, evolution->experiment, &evolution->latest);
}
