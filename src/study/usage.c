#include "study/usage.h"

#include <stdlib.h>
#include <string.h>

#include "genome/describe.h"
#include "genome/obedience.h"
#include "genome/table.h"
#include "play/loop.h"
#include "play/suite.h"

_Static_assert((int)MV_TABLE_ENTRIES <= (int)MV_MAX_RULES, "there is room for a table");

static mv_pattern pattern_of(const mv_genome *genome, int row)
{
    const int count = mv_describe_condition_count(genome->encoding);
    mv_gene values[MV_MAX_CONDITIONS];
    for (int i = 0; i < count; i++)
        values[i] = (mv_gene)mv_describe_value(genome, row, i);
    return mv_pattern_of(values, count);
}

mv_status mv_rule_usage_init(mv_rule_usage *usage, const mv_study *study, mv_error *error)
{
    const mv_genome *genome = study->genome;
    *usage = (mv_rule_usage){genome,
                             study->suite,
                             study->levels,
                             study->seeds,
                             study->seeds->count * mv_suite_level_count(study->suite),
                             .start = mv_world_alloc(study->suite->length + MV_RUN_OUT)};
    for (int row = 0; !mv_has_intervals(genome->encoding) && row < genome->rows; row++)
        usage->patterns[row] = pattern_of(genome, row);
    return usage->start ? mv_agent_borrow(genome, &usage->agent, error) : MV_NO_MEMORY(error);
}

void mv_rule_usage_free(mv_rule_usage *usage)
{
    free(usage->situations);
    free(usage->start);
    mv_episode_free(&usage->episode);
    free(usage->agent.self);
    *usage = (mv_rule_usage){0};
}

mv_status mv_rule_usage_begin(mv_rule_usage *usage, int episode, mv_error *error)
{
    const int levels = mv_suite_level_count(usage->suite);
    const mv_episode_spec spec = mv_episode_spec_listed(
        mv_suite_episode(usage->suite, episode % levels, usage->seeds->seeds[episode / levels]),
        usage->levels);
    mv_world_start(usage->start, &spec);
    return mv_episode_begin(&usage->episode, usage->start, &usage->agent, error);
}

/* Finds the record of the same situation, or inserts this one. NULL if there is no memory. */
static mv_situation_record *record_of(mv_rule_usage *usage, mv_situation_record fresh)
{
    const mv_situation situation = fresh.situation;
    const size_t count = (size_t)usage->situation_count;
    size_t place = 0;
    for (size_t end = count; place < end;) {
        const size_t middle = (place + end) / 2;
        if (usage->situations[middle].situation == situation)
            return &usage->situations[middle];
        if (usage->situations[middle].situation < situation)
            place = middle + 1;
        else
            end = middle;
    }

    mv_situation_record *all = realloc(usage->situations, (count + 1) * sizeof *all);
    if (!all)
        return NULL;
    memmove(all + place + 1, all + place, (count - place) * sizeof *all);
    all[place] = fresh;
    usage->situations = all;
    usage->situation_count++;
    return &all[place];
}

static mv_status note_situation(mv_rule_usage *usage, const mv_decision_trace *trace, int episode,
                                bool changes_keys, mv_error *error)
{
    mv_situation situation = 0;
    for (int i = 0; i < trace->condition_count; i++)
        situation |= mv_sensed(i, trace->readings.of[i]);
    mv_situation_record *met =
        record_of(usage, (mv_situation_record){situation, trace->rule, trace->action, episode});
    if (!met)
        return MV_NO_MEMORY(error);
    met->last_episode = episode;
    met->changes_keys |= changes_keys;
    return MV_OK;
}

static void count_firing(mv_firings *firings, int episode)
{
    firings->episodes += firings->steps == 0 || firings->last_episode != episode;
    firings->last_episode = episode;
    firings->steps++;
}

static mv_status tally(mv_rule_usage *usage, const mv_obedience *obeyed, int episode,
                       bool changes_keys, mv_error *error)
{
    const mv_decision_trace *trace = &obeyed->latest;
    if (!mv_has_intervals(usage->genome->encoding))
        MV_TRY(note_situation(usage, trace, episode, changes_keys, error));
    for (int i = 0; i < trace->condition_count; i++)
        usage->readings[i][trace->readings.of[i]]++;
    count_firing(trace->rule == MV_NO_RULE ? &usage->unmatched : &usage->rules[trace->rule],
                 episode);

    mv_service *service =
        obeyed->rule == MV_NO_RULE ? &usage->by_default : &usage->obeyed[obeyed->rule];
    count_firing(&service->firings, episode);
    service->seen_through += mv_conduct_sees_through(trace->route.conduct);
    service->fallen_back += mv_conduct_falls_back(trace->route.conduct);
    usage->steps++;
    return MV_OK;
}

typedef struct tallying {
    mv_rule_usage *usage;
    int episode;
    mv_keys held;
    mv_obedience obeyed;
    mv_status status;
    mv_error *error;
} tallying;

static bool tally_decision(void *context, const mv_episode *episode, mv_keys keys)
{
    tallying *t = context;
    mv_obedience_follow(&t->obeyed, t->usage->genome->encoding, &episode->agent, episode->memory);
    t->status = tally(t->usage, &t->obeyed, t->episode, keys != t->held, t->error);
    t->held = keys;
    return t->status == MV_OK;
}

mv_status mv_rule_usage_play(mv_rule_usage *usage, int episode, mv_outcome *outcome,
                             mv_error *error)
{
    MV_TRY(mv_rule_usage_begin(usage, episode, error));
    tallying t = {usage, episode, .error = error};
    mv_episode_show(&usage->episode, false, NULL, tally_decision, &t);
    MV_TRY(t.status);
    return mv_episode_outcome(&usage->episode, outcome, error);
}

static void add_firings(mv_firings *firings, const mv_firings *more)
{
    firings->steps += more->steps;
    firings->episodes += more->episodes;
}

static void add_service(mv_service *service, const mv_service *more)
{
    add_firings(&service->firings, &more->firings);
    service->seen_through += more->seen_through;
    service->fallen_back += more->fallen_back;
}

mv_status mv_rule_usage_merge(mv_rule_usage *usage, const mv_rule_usage *other, mv_error *error)
{
    usage->steps += other->steps;
    for (int i = 0; i < MV_MAX_SENSORS; i++)
        for (int value = 0; value < MV_MAX_SENSOR_VALUES; value++)
            usage->readings[i][value] += other->readings[i][value];
    add_firings(&usage->unmatched, &other->unmatched);
    add_service(&usage->by_default, &other->by_default);
    for (int row = 0; row < usage->genome->rows; row++) {
        add_firings(&usage->rules[row], &other->rules[row]);
        add_service(&usage->obeyed[row], &other->obeyed[row]);
    }
    for (int i = 0; i < other->situation_count; i++) {
        const mv_situation_record *theirs = &other->situations[i];
        mv_situation_record *met = record_of(usage, *theirs);
        if (!met)
            return MV_NO_MEMORY(error);
        met->first_episode = mv_min(met->first_episode, theirs->first_episode);
        met->changes_keys |= theirs->changes_keys;
    }
    return MV_OK;
}

int mv_rule_usage_match(const mv_rule_usage *usage, const bool *subset, mv_situation situation)
{
    int best = MV_NO_RULE;
    for (int row = 0; row < usage->genome->rows; row++) {
        if (subset[row] &&
            mv_pattern_wins(&usage->patterns[row],
                            best == MV_NO_RULE ? NULL : &usage->patterns[best], situation))
            best = row;
    }
    return best;
}

bool mv_rule_usage_acts_alike(const mv_rule_usage *usage, const mv_situation_record *met, int row)
{
    if (row != MV_NO_RULE)
        return mv_describe_action(usage->genome, row) == met->action;
    const mv_encoding *encoding = usage->genome->encoding;
    const int action = encoding->rule_format ? mv_default_action(encoding) : 0; /* an empty entry */
    return action == MV_DONT_CARE ? !met->changes_keys : action == met->action;
}

mv_status mv_genome_subset(const mv_genome *genome, const bool *subset, mv_genome *made,
                           mv_error *error)
{
    const mv_encoding *encoding = genome->encoding;
    *made = (mv_genome){mv_encoding_hold(encoding), 0,
                        calloc((size_t)genome->rows, mv_genome_size(encoding, 1))};
    if (!made->genes)
        return MV_NO_MEMORY(error);
    for (int row = 0; row < genome->rows; row++) {
        if (subset[row])
            memcpy(made->genes + mv_genome_size(encoding, made->rows),
                   genome->genes + mv_genome_size(encoding, row), mv_genome_size(encoding, 1));
        made->rows += subset[row] || encoding->fixed_rows;
    }
    return MV_OK;
}

mv_status mv_agent_of_subset(const mv_genome *genome, const bool *subset, mv_agent *agent,
                             mv_error *error)
{
    mv_genome part;
    MV_TRY(mv_genome_subset(genome, subset, &part, error));
    const mv_status status = mv_agent_borrow(&part, agent, error);
    mv_genome_clear(&part);
    return status;
}
