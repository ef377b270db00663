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
    };
    if (!mv_episode_plan_init(&e->plan, experiment) || !e->rng)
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
    *evolution = (mv_evolution){0};
}

double mv_evolution_most_outcomes(const mv_experiment *experiment)
{
    const mv_shape shape = mv_experiment_shape(experiment);
    return (double)shape.individuals * shape.seeds * shape.levels;
}

mv_status mv_evolution_ask(mv_evolution *evolution, mv_evaluator *evaluator, mv_batch *batch,
                           mv_error *error)
{
    mv_evolution *e = evolution;
    const mv_experiment *x = e->experiment;
    *batch = mv_episode_plan_make(&e->plan, x, e->generations_done, &e->latest, &e->next, e->rng);
    MV_TRY(mv_breed(x, e->generations_done, &e->latest, &e->next, e->rng, error));
    e->effort = (mv_effort){0};
    const mv_improvement improvement = {
        x,         e->generations_done, mv_stage_difficulty(x, e->plan.stage), &e->latest, &e->next,
        evaluator, &e->effort};
    return x->strategy->improve ? x->strategy->improve(&improvement, error) : MV_OK;
}

mv_status mv_evolution_tell(mv_evolution *evolution, const mv_outcome *outcomes,
                            const mv_behaviour *behaviours, mv_error *error)
{
    mv_generation *next = &evolution->next;
    const mv_played played = {evolution->plan.count, evolution->plan.slots, outcomes, behaviours};
    MV_TRY(mv_generation_assess(next, &evolution->latest, evolution->experiment, &played, error));
    next->validation = NAN;
    next->evaluations =
        (evolution->generations_done + 1) * mv_experiment_evaluations(evolution->experiment);
    next->steps += evolution->effort.steps_simulated + evolution->effort.steps_skipped;
    return MV_OK;
}

void mv_evolution_adopt_next(mv_evolution *evolution)
{
    const mv_generation spare = evolution->latest;
    evolution->latest = evolution->next;
    evolution->next = spare;
    evolution->generations_done++;
    mv_episode_plan_review(&evolution->plan, evolution->experiment, &evolution->latest);
}
