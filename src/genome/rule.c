#include "genome/rule.h"

#include "base/util.h"
#include "genome/reflex/vocabulary.h"
#include "genome/vocabulary.h"

int mv_rules_of(const mv_genome *genome, mv_rule *rules, int *rows)
{
    int count = 0;
    for (int row = 0; row < genome->rows; row++) {
        if (!genome->encoding->rule_format->read(genome, row, &rules[count]) ||
            (count > 0 && mv_rule_equals(&rules[count], &rules[count - 1])))
            continue;
        if (rows)
            rows[count] = row;
        count++;
    }
    return count;
}

int mv_rules_size(const mv_rule *rules, int count)
{
    int size = count;
    for (int i = 0; i < count; i++)
        size += rules[i].condition_count + rules[i].move.count;
    return size;
}

const mv_interval *mv_rule_condition(const mv_rule *rule, int sensor)
{
    for (int i = 0; i < rule->condition_count; i++)
        if (rule->conditions[i].sensor == sensor)
            return &rule->conditions[i];
    return NULL;
}

void mv_rule_set_condition(mv_rule *rule, mv_interval condition)
{
    mv_interval *place = rule->conditions, *end = place + rule->condition_count;
    while (place < end && place->sensor < condition.sensor)
        place++;
    if (place == end || place->sensor != condition.sensor) {
        memmove(place + 1, place, (size_t)(end - place) * sizeof *place);
        rule->condition_count++;
    }
    *place = condition;
}

void mv_rule_drop_condition(mv_rule *rule, int index)
{
    for (rule->condition_count--; index < rule->condition_count; index++)
        rule->conditions[index] = rule->conditions[index + 1];
    rule->conditions[index] = (mv_interval){0};
}

void mv_interval_shift(mv_interval *interval, int span, const gsl_rng *rng)
{
    const int reach = mv_max(1, span >> (2 + mv_random_below(rng, 5)));
    const int distance = 1 + mv_random_below(rng, reach);
    const int shift = mv_random_below(rng, 2) ? distance : -distance;
    if (interval->most == span || (interval->least > 0 && mv_random_below(rng, 2)))
        interval->least =
            (uint8_t)mv_clamp(interval->least + shift, interval->most == span, interval->most);
    else
        interval->most = (uint8_t)mv_clamp(interval->most + shift, interval->least,
                                           span - (interval->least == 0));
}

void mv_rules_insert(mv_rule *rules, int *count, int place, const mv_rule *rule)
{
    memmove(rules + place + 1, rules + place, (size_t)((*count)++ - place) * sizeof *rules);
    rules[place] = *rule;
}

void mv_rules_remove(mv_rule *rules, int *count, int place)
{
    memmove(rules + place, rules + place + 1, (size_t)(--*count - place) * sizeof *rules);
}

int mv_edit_apply(const mv_edit *edit, const mv_rule *rules, int count, mv_rule *edited)
{
    memmove(edited, rules, (size_t)count * sizeof *rules);
    const bool removes = edit->removes != MV_NOWHERE;
    if (removes)
        mv_rules_remove(edited, &count, edit->removes);
    if (edit->inserts_at != MV_NOWHERE)
        mv_rules_insert(edited, &count,
                        edit->inserts_at - (removes && edit->removes < edit->inserts_at),
                        &edit->rule);
    return count;
}

mv_status mv_agent_of_rules(const mv_encoding *encoding, const mv_rule *rules, int count,
                            mv_agent *agent, mv_error *error)
{
    const int rows = mv_max(count, 1);
    const mv_genome genome = {encoding, rows, malloc(mv_genome_size(encoding, rows))};
    if (!genome.genes)
        return MV_NO_MEMORY(error);
    encoding->rule_format->write(&genome, rules, count);
    const mv_status status = mv_agent_borrow(&genome, agent, error);
    free(genome.genes);
    return status;
}

void mv_rule_set_action(mv_rule *rule, int action)
{
    rule->action = (uint8_t)action;
    if (rule->move.count > 0)
        rule->move.phases[0].action = rule->action;
}

bool mv_rule_matches(const mv_rule *rule, const mv_choice *choice)
{
    const mv_interval *end = rule->conditions + rule->condition_count;
    for (const mv_interval *c = rule->conditions; c < end; c++)
        if (!(choice->lazy >> c->sensor & 1) && !mv_interval_holds(*c, choice->readings))
            return false;
    for (const mv_interval *c = rule->conditions; choice->lazy && c < end; c++)
        if ((choice->lazy >> c->sensor & 1) &&
            (uint8_t)(choice->read(choice->context, c->sensor) - c->least) > c->most - c->least)
            return false;
    return true;
}

int mv_rules_match(const mv_encoding *encoding, const mv_rule *rules, int count,
                   const mv_choice *choice, const mv_rule *under_way)
{
    const bool first_wins = !mv_most_conditions_win(encoding);
    int best = MV_NO_RULE, conditions = -1;
    for (int i = 0; i < count; i++) {
        if (rules[i].condition_count <= conditions ||
            !((under_way && mv_rule_equals(under_way, &rules[i])) ||
              mv_rule_matches(&rules[i], choice)))
            continue;
        if (first_wins)
            return i;
        best = i;
        conditions = rules[i].condition_count;
    }
    return best;
}

int mv_sensor_count(const mv_encoding *encoding)
{
    return encoding->reflex ? encoding->reflex->sensor_count
                            : encoding->vocabulary->condition_count;
}

int mv_sensor_zero(const mv_encoding *encoding, int sensor)
{
    return encoding->reflex ? -encoding->reflex->sensors[sensor].least : 0;
}

int mv_sensor_span(const mv_encoding *encoding, int sensor)
{
    if (!encoding->reflex)
        return mv_condition_value_count(&encoding->vocabulary->conditions[sensor]) - 1;
    return encoding->reflex->sensors[sensor].most - encoding->reflex->sensors[sensor].least;
}

bool mv_sensor_is_lazy(const mv_encoding *encoding, int sensor)
{
    return encoding->reflex && encoding->reflex->lazy >> sensor & 1;
}

bool mv_sensor_named(const mv_encoding *encoding, const char *name, int *sensor)
{
    return encoding->reflex && mv_vocabulary_find(encoding->reflex, name, sensor, NULL) == MV_OK;
}

bool mv_has_action(const mv_encoding *encoding, int action)
{
    const mv_reflex_vocabulary *reflex = encoding->reflex;
    return !reflex || memchr(reflex->actions, action, (size_t)reflex->action_count);
}

bool mv_has_timed_moves(const mv_encoding *encoding)
{
    return encoding->reflex && encoding->reflex->has_moves;
}

bool mv_acts_by_goals(const mv_encoding *encoding)
{
    return encoding->vocabulary && encoding->vocabulary->actions;
}

int mv_default_action(const mv_encoding *encoding)
{
    return encoding->vocabulary ? encoding->vocabulary->default_action : MV_DONT_CARE;
}

bool mv_most_conditions_win(const mv_encoding *encoding)
{
    return !encoding->reflex || encoding->reflex->most_conditions_win;
}
