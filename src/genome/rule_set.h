/* Rule sets. A vocabulary says what a rule may ask and do; the matching is the same for all. */
#ifndef MV_GENOME_RULE_SET_H
#define MV_GENOME_RULE_SET_H

#include "genome/rule.h"

typedef struct mv_action {
    const char *name;
    const char *phrase;
} mv_action;

/* The situations that a rule matches. */
typedef struct mv_pattern {
    mv_situation named, values;
    int specificity; /* how many conditions it names */
} mv_pattern;

mv_pattern mv_pattern_of(const mv_gene *rule, int condition_count);

/* The rule that names the most conditions wins, and the earliest among equals. `best` is that of
 * the earlier rules, or NULL. */
static inline bool mv_pattern_wins(const mv_pattern *pattern, const mv_pattern *best,
                                   mv_situation situation)
{
    return (situation & pattern->named) == pattern->values &&
           (!best || pattern->specificity > best->specificity);
}

struct mv_vocabulary {
    int condition_count;
    const mv_condition *conditions;
    int action_count;
    const mv_action *actions; /* NULL where an action is a set of keys */
    int default_action;       /* with no match; MV_DONT_CARE repeats the last keys */
    bool needs_header;
    const char *hand_coded; /* in the text format */

    size_t memory_size;    /* kept from step to step */
    size_t workspace_size; /* zeroed at first; carries nothing that a decision depends on */
    mv_situation (*sense)(void *workspace, void *memory, const mv_observation *seen);
    mv_keys (*act)(void *workspace, void *memory, const mv_observation *seen, int action);
    /* May be NULL. */
    void (*explain)(const void *workspace, const void *memory, mv_route *route);
};

/* For an encoding with a vocabulary. Its columns are the conditions and then the action. */
extern const mv_encoding_operations mv_rule_set_operations;
extern const mv_rule_format mv_rule_set_format;

#endif
