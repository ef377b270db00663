/* The search for few rules that play some episodes as all of them do, key for key.
 * At least one row is always kept, since an empty rule set is no valid file. */
#ifndef MV_STUDY_PRUNE_H
#define MV_STUDY_PRUNE_H

#include "study/usage.h"

/* Finds a small subset that takes the same action in every situation that was met. It
 * plays nothing. */
mv_status mv_prune_by_action(const mv_rule_usage *usage, bool *subset, mv_error *error);

/* Planners and reflex rules have different actions that can come to the same keys, which takes
 * play to show. */
bool mv_prune_needs_play(const mv_genome *genome);
/* The first episode in which the row of the subset fires. Most rows are needed, and that shows
 * soonest there. */
int mv_first_episode_of(const mv_rule_usage *usage, const bool *subset, int row);
/* Whether the subset presses the whole genome's keys throughout an episode. */
mv_status mv_subset_plays_alike(mv_rule_usage *usage, const bool *subset, int episode, bool *alike,
                                mv_error *error);

int mv_subset_size(const mv_genome *genome, const bool *subset);

#endif
