#include "evolve/ablation.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

mv_status mv_ablation_init(mv_ablation *ablation, const mv_genome *genome, const mv_suite *suite,
                           const mv_seed_list *seeds, mv_error *error)
{
    *ablation = (mv_ablation){.scores = calloc((size_t)seeds->count, sizeof(double))};
    MV_TRY(mv_survey_init(&ablation->survey, genome, suite, seeds, error));
    return ablation->scores ? MV_OK : MV_NO_MEMORY(error);
}

void mv_ablation_free(mv_ablation *ablation)
{
    for (int row = 0; row < MV_MAX_RULES; row++)
        free(ablation->losses[row]);
    free(ablation->scores);
    mv_survey_free(&ablation->survey);
    *ablation = (mv_ablation){0};
}

/* Plays the survey's latest level again. */
static mv_status play_subset(mv_survey *survey, const bool *subset, mv_outcome *outcome,
                             mv_error *error)
{
    mv_agent agent;
    MV_TRY(mv_agent_of_subset(survey->genome, subset, &agent, error));
    mv_status status = mv_episode_begin(&survey->episode, survey->start, &agent, error);
    if (status == MV_OK)
        status = mv_episode_finish(&survey->episode, true, NULL, error);
    mv_agent_free(&agent);
    return status == MV_OK ? mv_episode_outcome(&survey->episode, outcome, error) : status;
}

static mv_status add_loss(mv_ablation *ablation, int row, int seed, double loss, mv_error *error)
{
    if (!ablation->losses[row])
        ablation->losses[row] = calloc((size_t)ablation->survey.seeds->count, sizeof(double));
    if (!ablation->losses[row])
        return MV_NO_MEMORY(error);
    ablation->losses[row][seed] += loss;
    return MV_OK;
}

mv_status mv_ablation_play(mv_ablation *ablation, int episode, mv_error *error)
{
    mv_survey *survey = &ablation->survey;
    const mv_weights *weights = &survey->suite->weights;
    const int seed = episode / mv_suite_level_count(survey->suite);
    mv_outcome outcome;
    MV_TRY(mv_survey_play(survey, episode, &outcome, error));
    const double fitness = mv_outcome_fitness(&outcome, weights);
    ablation->scores[seed] += fitness;

    bool subset[MV_MAX_RULES], replayed[MV_MAX_RULES] = {false};
    memset(subset, true, sizeof subset);
    for (int i = 0; i < survey->encounter_count; i++) {
        const mv_encounter *met = &survey->encounters[i];
        if (met->last_episode != episode || met->rule == MV_NO_RULE || replayed[met->rule])
            continue;
        subset[met->rule] = false;
        if (!mv_survey_acts_alike(survey, met, mv_survey_match(survey, subset, met->situation))) {
            MV_TRY(play_subset(survey, subset, &outcome, error));
            const double loss = fitness - mv_outcome_fitness(&outcome, weights);
            MV_TRY(add_loss(ablation, met->rule, seed, loss, error));
            replayed[met->rule] = true;
        }
        subset[met->rule] = true;
    }
    return MV_OK;
}

mv_estimate mv_ablation_loss(const mv_ablation *ablation, int row)
{
    const int count = ablation->survey.seeds->count;
    if (!ablation->losses[row])
        return (mv_estimate){0, count > 1 ? 0 : NAN};
    return mv_estimate_mean(ablation->losses[row], count);
}
