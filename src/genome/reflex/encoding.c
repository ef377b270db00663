/* The table of operations for reflex and hybrid rules. */
#include "genome/operators.h"
#include "genome/reflex/agent.h"
#include "genome/reflex/genes.h"
#include "genome/reflex/text.h"
#include "genome/reflex/vocabulary.h"

static const char *column_name(const mv_encoding *encoding, int column)
{
#define CONDITION(n) "sensor_" #n, "least_" #n, "most_" #n
#define PHASE(n) "steps_" #n, "until_sensor_" #n, "until_least_" #n, "until_most_" #n
    static const char *const names[] = {CONDITION(1), CONDITION(2), CONDITION(3), CONDITION(4),
                                        CONDITION(5), CONDITION(6), CONDITION(7), CONDITION(8),
                                        PHASE(1),     "action_2",   PHASE(2),     "action_3",
                                        PHASE(3)};
    return column == encoding->columns - 1 ? "action" : names[column];
}

static int value_count(const mv_encoding *encoding, int column)
{
    (void)column;
    return mv_reflex_action_count(encoding);
}

static const char *action_name(const mv_encoding *encoding, int action)
{
    (void)encoding;
    return mv_reflex_action_name(action);
}

static unsigned uses(const mv_encoding *encoding)
{
    return MV_USES_RULES | MV_USES_SENSORS | (encoding->plans ? MV_USES_PLANNER : 0);
}

static const mv_encoding_operations operations = {mv_reflex_make,
                                                  mv_reflex_explain,
                                                  column_name,
                                                  value_count,
                                                  action_name,
                                                  mv_reflex_check,
                                                  .operators = &mv_reflex_operators,
                                                  uses,
                                                  mv_reflex_write,
                                                  ".rules",
                                                  mv_reflex_translate,
                                                  .is_stored_as_text = true};

static int draw_action(const mv_encoding *encoding, int present, mv_keys allowed_keys,
                       const gsl_rng *rng)
{
    (void)present, (void)allowed_keys;
    return encoding->reflex->actions[mv_random_below(rng, encoding->reflex->action_count)];
}

static const mv_rule_format format = {
    MV_REFLEX_CONDITIONS, mv_reflex_read_rule,   mv_reflex_write_rules, mv_reflex_peek,
    draw_action,          .has_intervals = true, .has_any_length = true};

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
