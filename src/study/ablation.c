#include "study/ablation.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "play/loop.h"

mv_status mv_ablation_init(mv_ablation *ablation, const mv_study *study, mv_error *error)
{
    *ablation = (mv_ablation){.scores = calloc((size_t)study->seeds->count, sizeof(double))};
    MV_TRY(mv_rule_usage_init(&ablation->usage, study, error));
    return ablation->scores ? MV_OK : MV_NO_MEMORY(error);
}

void mv_ablation_free(mv_ablation *ablation)
{
    for (int row = 0; row < MV_MAX_RULES; row++)
        free(ablation->losses[row]);
    free(ablation->scores);
    mv_rule_usage_free(&ablation->usage);
    *ablation = (mv_ablation){0};
}

/* Plays the latest level again. */
static mv_status play_subset(mv_rule_usage *usage, const bool *subset, mv_outcome *outcome,
                             mv_error *error)
{
    mv_agent agent;
    MV_TRY(mv_agent_of_subset(usage->genome, subset, &agent, error));
    mv_status status = mv_episode_begin(&usage->episode, usage->start, &agent, error);
    if (status == MV_OK)
        status = mv_episode_finish(&usage->episode, true, NULL, error);
    free(agent.self);
    return status == MV_OK ? mv_episode_outcome(&usage->episode, outcome, error) : status;
}

static mv_status add_loss(mv_ablation *ablation, int row, int seed, double loss, mv_error *error)
{
    if (!ablation->losses[row])
        ablation->losses[row] = calloc((size_t)ablation->usage.seeds->count, sizeof(double));
    if (!ablation->losses[row])
        return MV_NO_MEMORY(error);
    ablation->losses[row][seed] += loss;
    return MV_OK;
}

mv_status mv_ablation_play(mv_ablation *ablation, int episode, mv_error *error)
{
    mv_rule_usage *usage = &ablation->usage;
    const mv_weights *weights = &usage->suite->weights;
    const int seed = episode / mv_suite_level_count(usage->suite);
    mv_outcome outcome;
    MV_TRY(mv_rule_usage_play(usage, episode, &outcome, error));
    const double fitness = mv_outcome_fitness(&outcome, weights);
    ablation->scores[seed] += fitness;

    bool subset[MV_MAX_RULES], matters[MV_MAX_RULES] = {false};
    memset(subset, true, sizeof subset);
    for (int i = 0; i < usage->situation_count; i++) {
        const mv_situation_record *met = &usage->situations[i];
        if (met->last_episode != episode || met->rule == MV_NO_RULE || matters[met->rule])
            continue;
        subset[met->rule] = false;
        matters[met->rule] = !mv_rule_usage_acts_alike(
            usage, met, mv_rule_usage_match(usage, subset, met->situation));
        subset[met->rule] = true;
    }
    for (int row = 0; row < usage->genome->rows; row++) {
        const bool fired = usage->rules[row].steps > 0 && usage->rules[row].last_episode == episode;
        if (mv_has_intervals(usage->genome->encoding) ? !fired : !matters[row])
            continue;
        subset[row] = false;
        MV_TRY(play_subset(usage, subset, &outcome, error));
        MV_TRY(
            add_loss(ablation, row, seed, fitness - mv_outcome_fitness(&outcome, weights), error));
        subset[row] = true;
    }
    return MV_OK;
}

mv_status mv_ablation_merge(mv_ablation *ablation, const mv_ablation *other, mv_error *error)
{
    const int seeds = ablation->usage.seeds->count;
    for (int seed = 0; seed < seeds; seed++)
        ablation->scores[seed] += other->scores[seed];
    for (int row = 0; row < ablation->usage.genome->rows; row++)
        for (int seed = 0; other->losses[row] && seed < seeds; seed++)
            MV_TRY(add_loss(ablation, row, seed, other->losses[row][seed], error));
    return mv_rule_usage_merge(&ablation->usage, &other->usage, error);
}

mv_estimate mv_ablation_loss(const mv_ablation *ablation, int row)
{
    const int count = ablation->usage.seeds->count;
    if (!ablation->losses[row])
        return (mv_estimate){0, count > 1 ? 0 : NAN};
    return mv_estimate_mean(ablation->losses[row], count);
}
