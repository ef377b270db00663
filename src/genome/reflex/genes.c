#include "genome/reflex/genes.h"

#include <stdlib.h>

#include "genome/reflex/agent.h"
#include "genome/reflex/vocabulary.h"

enum { ACTION = MV_REFLEX_COLUMNS - 1, OFFSET = 128 };

static bool read_rule(const mv_genome *genome, int row, mv_rule *rule)
{
    const mv_gene *genes = genome->genes + mv_genome_size(genome->encoding, row);
    if (genes[ACTION] == MV_DONT_CARE)
        return false;
    *rule = (mv_rule){.action = (uint8_t)genes[ACTION]};
    for (const mv_gene *c = genes; c < genes + ACTION; c += 3)
        if (c[0] != MV_DONT_CARE)
            mv_rule_set_condition(rule, (mv_interval){(uint8_t)c[0], (uint8_t)(c[1] + OFFSET),
                                                      (uint8_t)(c[2] + OFFSET)});
    return true;
}

static void write_rules(const mv_genome *genome, const mv_rule *rules, int count)
{
    memset(genome->genes, MV_DONT_CARE, mv_genome_size(genome->encoding, genome->rows));
    for (int row = 0; row < count; row++) {
        mv_gene *gene = genome->genes + mv_genome_size(genome->encoding, row);
        gene[ACTION] = (mv_gene)rules[row].action;
        for (int i = 0; i < rules[row].condition_count; i++) {
            const mv_interval condition = rules[row].conditions[i];
            *gene++ = (mv_gene)condition.sensor;
            *gene++ = (mv_gene)(condition.least - OFFSET);
            *gene++ = (mv_gene)(condition.most - OFFSET);
        }
    }
}

static int action_count(const mv_encoding *encoding)
{
    return encoding->plans ? MV_HYBRID_ACTIONS : MV_REFLEX_ACTIONS;
}

static mv_status check_row(const mv_encoding *encoding, const mv_gene *genes, mv_error *error)
{
    if (genes[ACTION] < MV_DONT_CARE || genes[ACTION] >= action_count(encoding))
        return MV_REFUSE(error, "the action is %d, not -1 to %d", genes[ACTION],
                         action_count(encoding) - 1);
    uint64_t named = 0;
    for (const mv_gene *c = genes; genes[ACTION] != MV_DONT_CARE && c < genes + ACTION; c += 3) {
        if (c[0] == MV_DONT_CARE)
            continue;
        if (c[0] < 0 || c[0] >= mv_sensor_count(encoding))
            return MV_REFUSE(error, "a sensor is %d, not -1 to %d", c[0],
                             mv_sensor_count(encoding) - 1);
        const char *name = encoding->reflex->sensors[c[0]].name;
        if (named >> c[0] & 1)
            return MV_REFUSE(error, "%s has two conditions", name);
        if (c[1] > c[2] || c[2] + OFFSET > mv_sensor_span(encoding, c[0]))
            return MV_REFUSE(error, "the interval of %s is empty, or past the sensor's range",
                             name);
        named |= UINT64_C(1) << c[0];
    }
    return MV_OK;
}

static mv_status check(const mv_genome *genome, mv_error *error)
{
    for (int row = 0; row < genome->rows; row++) {
        if (check_row(genome->encoding, genome->genes + mv_genome_size(genome->encoding, row),
                      error) != MV_OK) {
            mv_error_prefix(error, "row %d", row);
            return MV_BAD_INPUT;
        }
    }
    return MV_OK;
}

static const char *column_name(const mv_encoding *encoding, int column)
{
#define CONDITION(n) "sensor_" #n, "least_" #n, "most_" #n
    static const char *const names[MV_REFLEX_COLUMNS] = {CONDITION(1), CONDITION(2), CONDITION(3),
                                                         CONDITION(4), CONDITION(5), CONDITION(6),
                                                         CONDITION(7), CONDITION(8), "action"};
    (void)encoding;
    return names[column];
}

static int value_count(const mv_encoding *encoding, int column)
{
    (void)column;
    return action_count(encoding);
}

static const char *action_name(const mv_encoding *encoding, int action)
{
    (void)encoding;
    return mv_reflex_action_name(action);
}

static const mv_encoding_operations operations = {mv_reflex_make, mv_reflex_explain, column_name,
                                                  value_count,    action_name,       check};
static const mv_rule_format format = {MV_REFLEX_CONDITIONS, read_rule, write_rules};

const mv_encoding mv_reflex_encoding = {
    .name = "reflex",
    .version = 1,
    .columns = MV_REFLEX_COLUMNS,
    .operations = &operations,
    .rule_format = &format,
};

const mv_encoding mv_hybrid_encoding = {
    .name = "hybrid",
    .version = 1,
    .columns = MV_REFLEX_COLUMNS,
    .operations = &operations,
    .rule_format = &format,
    .plans = true,
};

static mv_status translate_rule(const mv_reflex_vocabulary *from, const mv_reflex_vocabulary *to,
                                mv_rule *rule, mv_error *error)
{
    if (mv_action_plans(rule->action) && !mv_vocabulary_is_hybrid(to))
        return MV_REFUSE(error, "it uses the planner, which only --genome hybrid has");
    mv_rule made = {.action = rule->action};
    for (int i = 0, index; i < rule->condition_count; i++) {
        mv_interval condition = rule->conditions[i];
        const mv_sensor *sensor = &from->sensors[condition.sensor];
        if (mv_vocabulary_find(to, sensor->name, &index, NULL) != MV_OK ||
            to->sensors[index].least != sensor->least || to->sensors[index].most != sensor->most)
            return MV_REFUSE(error, "it uses %s, which the vocabulary lacks or gives another range",
                             sensor->name);
        condition.sensor = (uint8_t)index;
        mv_rule_set_condition(&made, condition);
    }
    *rule = made;
    return MV_OK;
}

mv_status mv_reflex_translate(const mv_genome *from, const mv_genome *to, mv_error *error)
{
    const mv_reflex_vocabulary *source = from->encoding->reflex, *target = to->encoding->reflex;
    if (source->most_conditions_win != target->most_conditions_win)
        return MV_REFUSE(error, "it has another order of matching than the vocabulary");
    mv_rule rules[MV_MAX_RULES];
    const int count = mv_rules_of(from, rules, NULL);
    if (count > to->rows)
        return MV_REFUSE(error, "it has %d rules, but --rules is %d", count, to->rows);
    for (int i = 0; i < count; i++)
        MV_TRY(translate_rule(source, target, &rules[i], error));
    write_rules(to, rules, count);
    return MV_OK;
}
