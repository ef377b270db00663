/* Any genome read as rules, with the numbers and words that people are shown. A table's entry is a
 * rule that names every condition. */
#ifndef MV_GENOME_DESCRIBE_H
#define MV_GENOME_DESCRIBE_H

#include "genome/rule_set.h"

/* 0 for an encoding that has no sensors. */
int mv_describe_condition_count(const mv_encoding *encoding);
mv_condition mv_describe_condition(const mv_encoding *encoding, int condition);

/* A trace's reading, in the sensor's own unit. */
int mv_describe_reading(const mv_encoding *encoding, int condition, int reading);

/* Rules count from 1. Entries count from 0, since an entry's number is its situation. */
int mv_describe_number(const mv_encoding *encoding, int row);
/* "rule" or "entry". */
const char *mv_describe_noun(const mv_encoding *encoding);

/* The value that a row asks of a condition, or MV_DONT_CARE. Not for reflex rules. */
int mv_describe_value(const mv_genome *genome, int row, int condition);
int mv_describe_action(const mv_genome *genome, int row);

/* Such as "If he may jump and a pit is ahead, hold right and jump.", with no line end. */
void mv_describe_rule(const mv_genome *genome, int row, FILE *file);
/* The same for what a rule set does when no rule matches. */
void mv_describe_default(const mv_encoding *encoding, FILE *file);
/* That in a word or two. */
const char *mv_describe_default_action(const mv_encoding *encoding);

#endif
