/* Rule sets. A vocabulary says what a rule may ask and do; the matching is the same for all. */
#ifndef MV_GENOME_RULE_SET_H
#define MV_GENOME_RULE_SET_H

#include "genome/rule.h"
#include "genome/vocabulary.h"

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

/* For an encoding with a vocabulary. Its columns are the conditions and then the action. */
extern const mv_encoding_operations mv_rule_set_operations;
extern const mv_rule_format mv_rule_set_format;

#endif
