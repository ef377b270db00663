#include "evolve/survey.h"

#include <stdlib.h>
#include <string.h>

#include "agent/legend.h"
#include "agent/table.h"
#include "evolve/suite.h"

_Static_assert((int)MV_TABLE_ENTRIES <= (int)MV_MAX_RULES, "a survey has room for a table");

static mv_pattern pattern_of(const mv_genome *genome, int row)
{
    const int count = mv_legend_condition_count(genome->kind);
    mv_gene values[MV_MAX_CONDITIONS];
    for (int i = 0; i < count; i++)
        values[i] = (mv_gene)mv_legend_value(genome, row, i);
    return mv_pattern_of(values, count);
}

mv_status mv_survey_init(mv_survey *survey, const mv_genome *genome, const mv_suite *suite,
                         const mv_seed_list *seeds, mv_error *error)
{
    *survey = (mv_survey){genome, suite, seeds, seeds->count * mv_suite_level_count(suite),
                          .start = mv_world_alloc(suite->length)};
    for (int row = 0; row < genome->rows; row++)
        survey->patterns[row] = pattern_of(genome, row);
    return survey->start ? mv_agent_make(genome, &survey->agent, error) : MV_NO_MEMORY(error);
}

void mv_survey_free(mv_survey *survey)
{
    free(survey->encounters);
    free(survey->start);
    mv_episode_free(&survey->episode);
    mv_agent_free(&survey->agent);
    *survey = (mv_survey){0};
}

mv_status mv_survey_begin(mv_survey *survey, int episode, mv_error *error)
{
    const int levels = mv_suite_level_count(survey->suite);
    const mv_episode_spec spec =
        mv_suite_episode(survey->suite, episode % levels, survey->seeds->seeds[episode / levels]);
    mv_world_start(survey->start, &spec);
    return mv_episode_begin(&survey->episode, survey->start, &survey->agent, error);
}

/* Finds the encounter, or inserts it. NULL if there is no memory for that. */
static mv_encounter *encounter_of(mv_survey *survey, const mv_insight *insight, int episode)
{
    mv_situation situation = 0;
    for (int i = 0; i < insight->condition_count; i++)
        situation |= mv_sensed(i, (unsigned)insight->conditions[i]);

    const size_t count = (size_t)survey->encounter_count;
    size_t place = 0;
    for (size_t end = count; place < end;) {
        const size_t middle = (place + end) / 2;
        if (survey->encounters[middle].situation == situation)
            return &survey->encounters[middle];
        if (survey->encounters[middle].situation < situation)
            place = middle + 1;
        else
            end = middle;
    }

    mv_encounter *all = realloc(survey->encounters, (count + 1) * sizeof *all);
    if (!all)
        return NULL;
    memmove(all + place + 1, all + place, (count - place) * sizeof *all);
    all[place] = (mv_encounter){situation, insight->rule, insight->action, episode};
    survey->encounters = all;
    survey->encounter_count++;
    return &all[place];
}

static mv_status tally(mv_survey *survey, int episode, bool changes_keys, mv_error *error)
{
    mv_insight insight;
    mv_agent_explain(survey->genome->kind, &survey->agent, survey->episode.memory, &insight);
    mv_encounter *encounter = encounter_of(survey, &insight, episode);
    if (!encounter)
        return MV_NO_MEMORY(error);
    encounter->last_episode = episode;
    encounter->changes_keys |= changes_keys;

    mv_usage *usage =
        insight.rule == MV_NO_RULE ? &survey->unmatched : &survey->rules[insight.rule];
    usage->episodes += usage->steps == 0 || usage->last_episode != episode;
    usage->last_episode = episode;
    usage->steps++;
    survey->steps++;
    return MV_OK;
}

mv_status mv_survey_play(mv_survey *survey, int episode, mv_outcome *outcome, mv_error *error)
{
    MV_TRY(mv_survey_begin(survey, episode, error));
    for (mv_keys held = 0; mv_episode_is_running(&survey->episode);) {
        const mv_keys keys = mv_episode_decide(&survey->episode);
        MV_TRY(tally(survey, episode, keys != held, error));
        mv_episode_step(&survey->episode, keys);
        held = keys;
    }
    return mv_episode_outcome(&survey->episode, outcome, error);
}

int mv_survey_match(const mv_survey *survey, const bool *subset, mv_situation situation)
{
    int best = MV_NO_RULE;
    for (int row = 0; row < survey->genome->rows; row++) {
        if (subset[row] &&
            mv_pattern_wins(&survey->patterns[row],
                            best == MV_NO_RULE ? NULL : &survey->patterns[best], situation))
            best = row;
    }
    return best;
}

bool mv_survey_acts_alike(const mv_survey *survey, const mv_encounter *encounter, int row)
{
    if (row != MV_NO_RULE)
        return mv_legend_action(survey->genome, row) == encounter->action;
    const mv_vocabulary *vocabulary = survey->genome->kind->vocabulary;
    const int action = vocabulary ? vocabulary->default_action : 0;
    return action == MV_DONT_CARE ? !encounter->changes_keys : action == encounter->action;
}

mv_status mv_genome_subset(const mv_genome *genome, const bool *subset, mv_genome *made,
                           mv_error *error)
{
    const mv_agent_kind *kind = genome->kind;
    *made = (mv_genome){kind, 0, calloc((size_t)genome->rows, mv_genome_size(kind, 1))};
    if (!made->genes)
        return MV_NO_MEMORY(error);
    for (int row = 0; row < genome->rows; row++) {
        if (subset[row])
            memcpy(made->genes + mv_genome_size(kind, made->rows),
                   genome->genes + mv_genome_size(kind, row), mv_genome_size(kind, 1));
        made->rows += subset[row] || kind->fixed_rows;
    }
    return MV_OK;
}

mv_status mv_agent_of_subset(const mv_genome *genome, const bool *subset, mv_agent *agent,
                             mv_error *error)
{
    mv_genome part;
    MV_TRY(mv_genome_subset(genome, subset, &part, error));
    const mv_status status = mv_agent_make(&part, agent, error);
    mv_genome_free(&part);
    return status;
}
