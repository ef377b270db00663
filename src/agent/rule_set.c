#include "agent/rule_set.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

#include "agent/keys.h"
#include "agent/rule_text.h"

enum { CACHE_BITS = 9, UNKNOWN = -2 };

typedef struct rule {
    mv_situation named, values;
    int8_t specificity, action;
} rule;

typedef struct match {
    mv_situation situation;
    int16_t rule, action;
} match;

typedef struct rule_set {
    const mv_vocabulary *vocabulary;
    int count;
    match latest;
    /* An episode meets few situations, and meets them again and again. */
    match cache[1 << CACHE_BITS];
    rule rules[MV_MAX_RULES];
    alignas(max_align_t) char workspace[];
} rule_set;

/* The rule that names the most conditions wins, and the earliest among equals. */
static match find_match(const rule_set *set, mv_situation situation)
{
    match best = {situation, MV_NO_RULE, (int16_t)set->vocabulary->default_action};
    int most = -1;
    for (int i = 0; i < set->count; i++) {
        const rule *r = &set->rules[i];
        if ((situation & r->named) == r->values && r->specificity > most) {
            most = r->specificity;
            best = (match){situation, (int16_t)i, r->action};
        }
    }
    return best;
}

static mv_keys decide(void *self, void *memory, const mv_observation *seen)
{
    rule_set *set = self;
    const mv_situation situation = set->vocabulary->sense(set->workspace, memory, seen);
    match *cached = &set->cache[situation * 0x9E3779B1U >> (32 - CACHE_BITS)];
    if (cached->situation != situation || cached->rule == UNKNOWN)
        *cached = find_match(set, situation);
    set->latest = *cached;
    return set->vocabulary->act(set->workspace, memory, seen, cached->action);
}

static rule compile(const mv_gene *genes, int condition_count)
{
    rule r = {.action = genes[condition_count]};
    for (int i = 0; i < condition_count; i++) {
        if (genes[i] != MV_DONT_CARE) {
            r.named |= mv_sensed(i, MV_MAX_VALUES - 1);
            r.values |= mv_sensed(i, (unsigned)genes[i]);
            r.specificity++;
        }
    }
    return r;
}

static mv_status make(const mv_genome *genome, mv_agent *agent, mv_error *error)
{
    const mv_vocabulary *vocabulary = genome->kind->vocabulary;
    rule_set *set = calloc(1, sizeof *set + vocabulary->workspace_size);
    if (!set)
        return MV_NO_MEMORY(error);
    set->vocabulary = vocabulary;
    set->count = genome->rows;
    for (int i = 0; i < 1 << CACHE_BITS; i++)
        set->cache[i] = (match){.rule = UNKNOWN};
    for (int i = 0; i < genome->rows; i++)
        set->rules[i] =
            compile(genome->genes + mv_genome_size(genome->kind, i), vocabulary->condition_count);
    *agent = (mv_agent){decide, set, vocabulary->memory_size, .timeless = true};
    return MV_OK;
}

static void explain(const void *self, const void *memory, mv_insight *insight)
{
    const rule_set *set = self;
    insight->condition_count = set->vocabulary->condition_count;
    for (int i = 0; i < insight->condition_count; i++)
        insight->conditions[i] = (int8_t)(set->latest.situation / mv_sensed(i, 1) % MV_MAX_VALUES);
    insight->rule = set->latest.rule;
    insight->action = set->latest.action;
    if (set->vocabulary->explain)
        set->vocabulary->explain(set->workspace, memory, insight);
}

int mv_condition_value_count(const mv_condition *condition)
{
    int count = 0;
    while (count < MV_MAX_VALUES && condition->phrases[count])
        count++;
    return count;
}

static const char *column_name(const mv_agent_kind *kind, int column)
{
    const mv_vocabulary *vocabulary = kind->vocabulary;
    return column < vocabulary->condition_count ? vocabulary->conditions[column].name : "action";
}

static int value_count(const mv_agent_kind *kind, int column)
{
    const mv_vocabulary *vocabulary = kind->vocabulary;
    return column < vocabulary->condition_count
               ? mv_condition_value_count(&vocabulary->conditions[column])
               : vocabulary->action_count;
}

static const char *action_name(const mv_agent_kind *kind, int action)
{
    const mv_action *actions = kind->vocabulary->actions;
    return actions ? actions[action].name : mv_keys_name((mv_keys)action);
}

const mv_agent_operations mv_rule_set_operations = {
    make, explain, mv_rules_write, column_name, value_count, action_name,
};
