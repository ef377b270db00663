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

enum { MV_MOST_PHASES = 3, MV_LONGEST_PHASE = 60 };

/* An action that is held for so many steps, or until a condition holds, whichever comes first. */
typedef struct mv_move_phase {
    uint8_t action;
    uint8_t steps; /* 0 if only the condition is given; it then lasts MV_LONGEST_PHASE at most */
    bool has_until;
    mv_interval until;
} mv_move_phase;

/* A timed move. Once it has begun, its rule counts as matching until its last phase is over. */
typedef struct mv_move {
    uint8_t count; /* 0 for a rule that only acts while its conditions hold */
    mv_move_phase phases[MV_MOST_PHASES];
} mv_move;

/* Conditions and phases past the count are zeros, so that equal rules are equal bytes. */
typedef struct mv_rule {
    uint8_t condition_count, action;
    mv_interval conditions[MV_MAX_CONDITIONS]; /* in order of sensor */
    mv_move move;                              /* its first action is `action` */
} mv_rule;

/* An agent's latest choice among its rules. */
typedef struct mv_choice {
    int rule,
        under_way; /* rows, or MV_NO_RULE; the second had a move under way before the choice */
    int action;
    const mv_readings *readings;
    uint64_t lazy; /* a bit for each sensor that must be asked for by `read` */
    uint8_t (*read)(void *context, int sensor);
    void *context;
} mv_choice;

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
    /* As explain(), but it works out no sensor. NULL where explain() is as cheap. */
    void (*peek)(void *self, mv_choice *choice);
    /* For a rule that now has the action `present`, or MV_DONT_CARE. */
    int (*draw_action)(const mv_encoding *encoding, int present, mv_keys allowed_keys,
                       const gsl_rng *rng);
    bool has_intervals;  /* a condition may span several readings */
    bool has_any_length; /* rows may be left unused, where others repeat a rule */
};

/* The genome's rules, without rows that are unused or repeat the one before. `rules` has room for
 * every row, and so has `rows` unless it is NULL. Returns their number. */
int mv_rules_of(const mv_genome *genome, mv_rule *rules, int *rows);
/* What parsimony counts: the rules, their conditions, and what times their moves. */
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

/* Whether all its conditions held when the choice was made. */
bool mv_rule_matches(const mv_rule *rule, const mv_choice *choice);
/* The index of the rule that would have fired then, or MV_NO_RULE. `under_way` may be NULL. */
int mv_rules_match(const mv_encoding *encoding, const mv_rule *rules, int count,
                   const mv_choice *choice, const mv_rule *under_way);
/* Sets the action, also as the first of its move. */
void mv_rule_set_action(mv_rule *rule, int action);

/* An agent for a list of rules, as mv_agent_borrow() makes. Its row N is rule N. */
mv_status mv_agent_of_rules(const mv_encoding *encoding, const mv_rule *rules, int count,
                            mv_agent *agent, mv_error *error);

/* The same for every list of rules. */
int mv_sensor_count(const mv_encoding *encoding);
/* The largest reading, counted from the least. */
int mv_sensor_span(const mv_encoding *encoding, int sensor);
/* The reading that stands for 0, counted in the same way. */
int mv_sensor_zero(const mv_encoding *encoding, int sensor);
/* Whether it is worked out only when a rule asks for it. */
bool mv_sensor_is_lazy(const mv_encoding *encoding, int sensor);
bool mv_has_timed_moves(const mv_encoding *encoding);
/* For rules with timed moves. False if there is none of that name. */
bool mv_sensor_named(const mv_encoding *encoding, const char *name, int *sensor);
/* Rules that a run was started from may have actions that its vocabulary lacks. */
bool mv_has_action(const mv_encoding *encoding, int action);
/* What is done when no rule fires. MV_DONT_CARE is none of the actions. */
int mv_default_action(const mv_encoding *encoding);
/* Whether the rule with the most conditions wins, rather than the first that matches. */
bool mv_most_conditions_win(const mv_encoding *encoding);

/* These hold for any encoding. */

/* Without intervals, situations are few enough to be listed. */
static inline bool mv_has_intervals(const mv_encoding *encoding)
{
    return encoding->rule_format && encoding->rule_format->has_intervals;
}

static inline bool mv_has_any_length(const mv_encoding *encoding)
{
    return encoding->rule_format && encoding->rule_format->has_any_length;
}

/* Whether all its actions are goals, for which a planner finds the keys. */
bool mv_acts_by_goals(const mv_encoding *encoding);

#endif
