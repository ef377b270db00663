/* Racing: each lineage's search for edits that beat its list of rules, the incumbent.
 *
 * 1. Scouting: the incumbent plays new levels, to find some that it loses.
 * 2. Screening: edits are made for the steps before each loss, and must do better on that level.
 * 3. Those, and some blind edits, meet the incumbent on ever more new levels. After each round the
 *    worse half is dropped, and one that is clearly ahead becomes part of the incumbent.
 *
 * Each stage and each round is one map for all lineages. */
#ifndef MV_SEARCH_RACE_RACE_H
#define MV_SEARCH_RACE_RACE_H

#include "search/race/tasks.h"
#include "search/strategy.h"

/* Places in the strategy's state. */
enum { MV_DOUBLINGS, MV_IDLE };

/* Replaces each individual by what it becomes in a race. */
mv_status mv_race(const mv_improvement *improvement, mv_error *error);
/* A race builds a list up, so it starts from a random genome's first rule. */
void mv_race_simplify(const mv_genome *genome);

#endif
