/* Any genome read as rules, with the numbers and words that people are shown. A table's entry is a
 * rule that names every condition. */
#ifndef MV_AGENT_LEGEND_H
#define MV_AGENT_LEGEND_H

#include "agent/rule_set.h"

/* 0 for a kind that has no rules. */
int mv_legend_condition_count(const mv_agent_kind *kind);
mv_condition mv_legend_condition(const mv_agent_kind *kind, int condition);

/* Rules count from 1. Entries count from 0, since an entry's number is its situation. */
int mv_legend_number(const mv_agent_kind *kind, int row);
/* "rule" or "entry". */
const char *mv_legend_noun(const mv_agent_kind *kind);

/* The value that a row asks of a condition, or MV_DONT_CARE. */
int mv_legend_value(const mv_genome *genome, int row, int condition);
int mv_legend_action(const mv_genome *genome, int row);

/* Such as "If he may jump and a pit is ahead, hold right and jump.", with no line end. */
void mv_legend_write_rule(const mv_genome *genome, int row, FILE *file);
/* The same for what a rule set does when no rule matches. */
void mv_legend_write_default(const mv_agent_kind *kind, FILE *file);

#endif
