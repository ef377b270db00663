#include "genome/reflex/genes.h"

#include <stdlib.h>

#include "base/util.h"
#include "genome/reflex/vocabulary.h"

enum { MOVE = MV_REFLEX_COLUMNS - 1, OFFSET = 128 };
enum { STEPS, UNTIL, NEXT_ACTION = UNTIL + 3, PHASE_COLUMNS };

static mv_interval interval_at(const mv_gene *c)
{
    return (mv_interval){(uint8_t)c[0], (uint8_t)(c[1] + OFFSET), (uint8_t)(c[2] + OFFSET)};
}

static void put_interval(mv_gene *c, mv_interval interval)
{
    c[0] = (mv_gene)interval.sensor;
    c[1] = (mv_gene)(interval.least - OFFSET);
    c[2] = (mv_gene)(interval.most - OFFSET);
}

/* The move ends before the first phase that has no action, or nothing to end it. */
static void read_move(const mv_gene *genes, int action, mv_move *move)
{
    for (; move->count < MV_MOST_PHASES && action != MV_DONT_CARE; genes += PHASE_COLUMNS) {
        const bool has_until = genes[UNTIL] != MV_DONT_CARE;
        if (genes[STEPS] <= 0 && !has_until)
            return;
        move->phases[move->count++] =
            (mv_move_phase){(uint8_t)action, (uint8_t)mv_max(genes[STEPS], 0), has_until,
                            has_until ? interval_at(genes + UNTIL) : (mv_interval){0}};
        action = (int)genes[NEXT_ACTION]; // NOLINT(bugprone-signed-char-misuse): it may be -1
    }
}

bool mv_reflex_read_rule(const mv_genome *genome, int row, mv_rule *rule)
{
    const mv_gene *genes = genome->genes + mv_genome_size(genome->encoding, row);
    const mv_gene action = genes[genome->encoding->columns - 1];
    if (action == MV_DONT_CARE)
        return false;
    *rule = (mv_rule){.action = (uint8_t)action};
    for (const mv_gene *c = genes; c < genes + MOVE; c += 3)
        if (c[0] != MV_DONT_CARE)
            mv_rule_set_condition(rule, interval_at(c));
    if (genome->encoding->reflex->has_moves)
        read_move(genes + MOVE, action, &rule->move);
    return true;
}

void mv_reflex_write_rules(const mv_genome *genome, const mv_rule *rules, int count)
{
    memset(genome->genes, MV_DONT_CARE, mv_genome_size(genome->encoding, genome->rows));
    for (const mv_rule *rule = rules; rule < rules + count; rule++) {
        mv_gene *genes = genome->genes + mv_genome_size(genome->encoding, (int)(rule - rules));
        genes[genome->encoding->columns - 1] = (mv_gene)rule->action;
        for (ptrdiff_t i = 0; i < rule->condition_count; i++)
            put_interval(genes + 3 * i, rule->conditions[i]);
        for (ptrdiff_t i = 0; i < rule->move.count; i++) {
            const mv_move_phase *phase = &rule->move.phases[i];
            mv_gene *own = genes + MOVE + i * PHASE_COLUMNS;
            own[STEPS] = (mv_gene)(phase->steps ? phase->steps : MV_DONT_CARE);
            if (phase->has_until)
                put_interval(own + UNTIL, phase->until);
            if (i > 0)
                own[NEXT_ACTION - PHASE_COLUMNS] = (mv_gene)phase->action;
        }
    }
}

int mv_reflex_action_count(const mv_encoding *encoding)
{
    return encoding->plans ? MV_HYBRID_ACTIONS : MV_REFLEX_ACTIONS;
}

static mv_status check_action(const mv_encoding *encoding, mv_gene action, mv_error *error)
{
    if (action < MV_DONT_CARE || action >= mv_reflex_action_count(encoding))
        return MV_REFUSE(error, "the action is %d, not -1 to %d", action,
                         mv_reflex_action_count(encoding) - 1);
    return MV_OK;
}

static mv_status check_interval(const mv_encoding *encoding, const mv_gene *c, mv_error *error)
{
    if (c[0] < MV_DONT_CARE || c[0] >= mv_sensor_count(encoding))
        return MV_REFUSE(error, "a sensor is %d, not -1 to %d", c[0],
                         mv_sensor_count(encoding) - 1);
    if (c[0] != MV_DONT_CARE && (c[1] > c[2] || c[2] + OFFSET > mv_sensor_span(encoding, c[0])))
        return MV_REFUSE(error, "the interval of %s is empty, or past the sensor's range",
                         encoding->reflex->sensors[c[0]].name);
    return MV_OK;
}

static mv_status check_row(const mv_encoding *encoding, const mv_gene *genes, mv_error *error)
{
    const mv_gene *action = genes + encoding->columns - 1;
    MV_TRY(check_action(encoding, *action, error));
    if (*action == MV_DONT_CARE)
        return MV_OK;
    uint64_t named = 0;
    for (const mv_gene *c = genes; c < genes + MOVE; c += 3) {
        MV_TRY(check_interval(encoding, c, error));
        if (c[0] != MV_DONT_CARE && (named >> c[0] & 1))
            return MV_REFUSE(error, "%s has two conditions", encoding->reflex->sensors[c[0]].name);
        named |= c[0] == MV_DONT_CARE ? 0 : UINT64_C(1) << c[0];
    }
    for (const mv_gene *phase = genes + MOVE; phase < action; phase += PHASE_COLUMNS) {
        if (phase[STEPS] < MV_DONT_CARE || phase[STEPS] > MV_LONGEST_PHASE)
            return MV_REFUSE(error, "a phase has %d steps, not -1 to %d", phase[STEPS],
                             MV_LONGEST_PHASE);
        MV_TRY(check_interval(encoding, phase + UNTIL, error));
        MV_TRY(check_action(encoding, phase[NEXT_ACTION], error));
    }
    return MV_OK;
}

mv_status mv_reflex_check(const mv_genome *genome, mv_error *error)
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

void mv_rule_mark_sensors(const mv_rule *rule, bool *used)
{
    for (int i = 0; i < rule->condition_count; i++)
        used[rule->conditions[i].sensor] = true;
    for (int i = 0; i < rule->move.count; i++)
        used[rule->move.phases[i].until.sensor] |= rule->move.phases[i].has_until;
}

void mv_rule_renumber(mv_rule *rule, const uint8_t *numbers)
{
    mv_rule made = {.action = rule->action, .move = rule->move};
    for (const mv_interval *c = rule->conditions; c < rule->conditions + rule->condition_count; c++)
        mv_rule_set_condition(&made, (mv_interval){numbers[c->sensor], c->least, c->most});
    for (mv_move_phase *p = made.move.phases; p < made.move.phases + made.move.count; p++)
        p->until.sensor = p->has_until ? numbers[p->until.sensor] : 0;
    *rule = made;
}

bool mv_rule_plans(const mv_rule *rule)
{
    bool plans = mv_action_plans(rule->action);
    for (int i = 0; i < rule->move.count; i++)
        plans |= mv_action_plans(rule->move.phases[i].action);
    return plans;
}

static mv_status translate_rule(const mv_reflex_vocabulary *from, const mv_reflex_vocabulary *to,
                                mv_rule *rule, mv_error *error)
{
    if (mv_rule_plans(rule) && !mv_vocabulary_is_hybrid(to))
        return MV_REFUSE(error, "it uses the planner, which only --genome hybrid has");
    if (rule->move.count > 0 && !to->has_moves)
        return MV_REFUSE(error, "it has a timed move, and the vocabulary has no 'moves = timed'");
    bool used[MV_MAX_KNOWN_SENSORS] = {false};
    uint8_t numbers[MV_MAX_KNOWN_SENSORS] = {0};
    mv_rule_mark_sensors(rule, used);
    for (int i = 0, index; i < from->sensor_count; i++) {
        const mv_sensor *sensor = &from->sensors[i];
        if (!used[i])
            continue;
        if (mv_vocabulary_find(to, sensor->name, &index, NULL) != MV_OK ||
            to->sensors[index].least != sensor->least || to->sensors[index].most != sensor->most ||
            (from->origins[i].built_in == MV_DEFINED &&
             strcmp(to->sensors[index].sentence, sensor->sentence) != 0))
            return MV_REFUSE(error,
                             "it uses %s, which the vocabulary lacks or gives another range or sum",
                             sensor->name);
        numbers[i] = (uint8_t)index;
    }
    mv_rule_renumber(rule, numbers);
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
    mv_reflex_write_rules(to, rules, count);
    return MV_OK;
}
