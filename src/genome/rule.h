/* A rule as intervals over readings, whatever its genes look like. Racing and the study of rules
 * work on this form, for every encoding that is a list of rules. */
#ifndef MV_GENOME_RULE_H
#define MV_GENOME_RULE_H

#include <string.h>

#include "genome/encoding.h"
#include "genome/random.h"

enum { MV_MAX_RULES = 1000, MV_NOWHERE = -1 };

/* Its bounds count from the sensor's least reading, and are inside it. */
typedef struct mv_interval {
    uint8_t sensor, least, most;
} mv_interval;

/* Conditions past the count are zeros, so that equal rules are equal bytes. */
typedef struct mv_rule {
    uint8_t condition_count, action;
    mv_interval conditions[MV_MAX_CONDITIONS]; /* in order of sensor */
} mv_rule;

/* Takes one rule out of a list, puts one in, or both. Places are those before the edit. */
typedef struct mv_edit {
    int16_t removes, inserts_at; /* or MV_NOWHERE */
    mv_rule rule;
} mv_edit;

struct mv_rule_format {
    int most_conditions;
    /* False for a row that holds no rule. */
    bool (*read)(const mv_genome *genome, int row, mv_rule *rule);
    /* Fills every row, from 1 to `rows` rules. */
    void (*write)(const mv_genome *genome, const mv_rule *rules, int count);
};

/* The genome's rules, without rows that are unused or repeat the one before. `rules` has room for
 * every row, and so has `rows` unless it is NULL. Returns their number. */
int mv_rules_of(const mv_genome *genome, mv_rule *rules, int *rows);
/* What parsimony counts: the rules and their conditions. */
int mv_rules_size(const mv_rule *rules, int count);

/* The rule's condition on a sensor, or NULL. */
const mv_interval *mv_rule_condition(const mv_rule *rule, int sensor);
/* Adds a condition, or replaces that on the same sensor. The caller sees to there being room. */
void mv_rule_set_condition(mv_rule *rule, mv_interval condition);
void mv_rule_drop_condition(mv_rule *rule, int index);

/* Moves one bound, mostly by a little. A bound at the range's end stays there. */
void mv_interval_shift(mv_interval *interval, int span, const gsl_rng *rng);

void mv_rules_insert(mv_rule *rules, int *count, int place, const mv_rule *rule);
void mv_rules_remove(mv_rule *rules, int *count, int place);

/* Fills `edited`, which may be `rules`, and returns their number. */
int mv_edit_apply(const mv_edit *edit, const mv_rule *rules, int count, mv_rule *edited);

static inline bool mv_rule_equals(const mv_rule *a, const mv_rule *b)
{
    return memcmp(a, b, sizeof *a) == 0;
}

static inline bool mv_interval_holds(mv_interval interval, const mv_readings *readings)
{
    return (uint8_t)(readings->of[interval.sensor] - interval.least) <=
           interval.most - interval.least;
}

static inline bool mv_rule_matches(const mv_rule *rule, const mv_readings *readings)
{
    for (int i = 0; i < rule->condition_count; i++)
        if (!mv_interval_holds(rule->conditions[i], readings))
            return false;
    return true;
}

/* The index of the rule that fires, or MV_NO_RULE. */
int mv_rules_match(const mv_encoding *encoding, const mv_rule *rules, int count,
                   const mv_readings *readings);

/* An agent for a list of rules, as mv_agent_borrow() makes. Its row N is rule N. */
mv_status mv_agent_of_rules(const mv_encoding *encoding, const mv_rule *rules, int count,
                            mv_agent *agent, mv_error *error);

/* The same for every list of rules. */
int mv_sensor_count(const mv_encoding *encoding);
/* The largest reading, counted from the least. */
int mv_sensor_span(const mv_encoding *encoding, int sensor);
/* What is done when no rule fires. MV_DONT_CARE is none of the actions. */
int mv_default_action(const mv_encoding *encoding);
/* Whether the rule with the most conditions wins, rather than the first that matches. */
bool mv_most_conditions_win(const mv_encoding *encoding);

#endif
