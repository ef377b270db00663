#include "genome/rule_set.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

#include "genome/keys.h"

enum { CACHE_BITS = 9 };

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
    mv_pattern patterns[MV_MAX_RULES];
    mv_gene actions[MV_MAX_RULES];
    alignas(max_align_t) char workspace[];
} rule_set;

static match find_match(const rule_set *set, mv_situation situation)
{
    match found = {situation, MV_NO_RULE, (int16_t)set->vocabulary->default_action};
    const mv_pattern *best = NULL;
    for (int i = 0; i < set->count; i++) {
        if (mv_pattern_wins(&set->patterns[i], best, situation)) {
            best = &set->patterns[i];
            found = (match){situation, (int16_t)i, set->actions[i]};
        }
    }
    return found;
}

static mv_keys decide(void *self, void *memory, const mv_observation *seen)
{
    rule_set *set = self;
    const mv_situation situation = set->vocabulary->sense(set->workspace, memory, seen);
    match *cached = &set->cache[situation * 0x9E3779B1U >> (32 - CACHE_BITS)];
    if (cached->situation != situation)
        *cached = find_match(set, situation);
    set->latest = *cached;
    return set->vocabulary->act(set->workspace, memory, seen, cached->action);
}

mv_pattern mv_pattern_of(const mv_gene *rule, int condition_count)
{
    mv_pattern pattern = {0};
    for (int i = 0; i < condition_count; i++) {
        if (rule[i] != MV_DONT_CARE) {
            pattern.named |= mv_sensed(i, MV_MAX_VALUES - 1);
            pattern.values |= mv_sensed(i, (unsigned)rule[i]);
            pattern.specificity++;
        }
    }
    return pattern;
}

static mv_status make(const mv_genome *genome, mv_agent *agent, mv_error *error)
{
    const mv_vocabulary *vocabulary = genome->encoding->vocabulary;
    rule_set *set = calloc(1, sizeof *set + vocabulary->workspace_size);
    if (!set)
        return MV_NO_MEMORY(error);
    set->vocabulary = vocabulary;
    set->count = genome->rows;
    for (int i = 0; i < genome->rows; i++) {
        const mv_gene *rule = genome->genes + mv_genome_size(genome->encoding, i);
        set->patterns[i] = mv_pattern_of(rule, vocabulary->condition_count);
        set->actions[i] = rule[vocabulary->condition_count];
    }
    /* Empty slots claim situation 0, which is looked for in the first alone. */
    set->cache[0] = find_match(set, 0);
    *agent = (mv_agent){decide, set, vocabulary->memory_size, .timeless = true};
    return MV_OK;
}

static void explain(const void *self, const void *memory, mv_decision_trace *trace)
{
    const rule_set *set = self;
    trace->condition_count = set->vocabulary->condition_count;
    for (int i = 0; i < trace->condition_count; i++)
        trace->readings.of[i] = set->latest.situation >> (2 * i) & (MV_MAX_VALUES - 1);
    trace->rule = set->latest.rule;
    trace->action = set->latest.action;
    if (set->vocabulary->explain)
        set->vocabulary->explain(set->workspace, memory, &trace->route);
}

static const char *column_name(const mv_encoding *encoding, int column)
{
    const mv_vocabulary *vocabulary = encoding->vocabulary;
    return column < vocabulary->condition_count ? vocabulary->conditions[column].name : "action";
}

static int value_count(const mv_encoding *encoding, int column)
{
    const mv_vocabulary *vocabulary = encoding->vocabulary;
    return column < vocabulary->condition_count
               ? mv_condition_value_count(&vocabulary->conditions[column])
               : vocabulary->action_count;
}

static const char *action_name(const mv_encoding *encoding, int action)
{
    const mv_action *actions = encoding->vocabulary->actions;
    return actions ? actions[action].name : mv_keys_name((mv_keys)action);
}

const mv_encoding_operations mv_rule_set_operations = {
    make, explain, column_name, value_count, action_name,
};

static bool read_rule(const mv_genome *genome, int row, mv_rule *rule)
{
    const int conditions = genome->encoding->vocabulary->condition_count;
    const mv_gene *genes = genome->genes + mv_genome_size(genome->encoding, row);
    *rule = (mv_rule){.action = (uint8_t)genes[conditions]};
    for (int i = 0; i < conditions; i++)
        if (genes[i] != MV_DONT_CARE)
            rule->conditions[rule->condition_count++] =
                (mv_interval){(uint8_t)i, (uint8_t)genes[i], (uint8_t)genes[i]};
    return true;
}

/* The last rule is repeated to length, which changes nothing. */
static void write_rules(const mv_genome *genome, const mv_rule *rules, int count)
{
    const int conditions = genome->encoding->vocabulary->condition_count;
    memset(genome->genes, MV_DONT_CARE, mv_genome_size(genome->encoding, genome->rows));
    for (int row = 0; row < genome->rows; row++) {
        const mv_rule *rule = &rules[row < count ? row : count - 1];
        mv_gene *genes = genome->genes + mv_genome_size(genome->encoding, row);
        for (int i = 0; i < rule->condition_count; i++)
            genes[rule->conditions[i].sensor] = (mv_gene)rule->conditions[i].least;
        genes[conditions] = (mv_gene)rule->action;
    }
}

const mv_rule_format mv_rule_set_format = {MV_MAX_CONDITIONS, read_rule, write_rules};
