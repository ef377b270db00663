/* The search for few rules that play a survey's episodes as all of them do, key for key.
 * At least one row is always kept, since an empty rule set is no valid file. */
#ifndef MV_EVOLVE_PRUNE_H
#define MV_EVOLVE_PRUNE_H

#include "evolve/survey.h"

/* Finds a small subset that takes the same action in every situation of a finished survey. It
 * plays nothing. */
mv_status mv_prune_by_action(const mv_survey *survey, bool *subset, mv_error *error);

/* Drops the row from the subset if play shows that no key changes. Only planners have different
 * actions that can come to the same keys, so for other kinds this does nothing. */
mv_status mv_prune_by_play(mv_survey *survey, bool *subset, int row, mv_error *error);

int mv_subset_size(const mv_genome *genome, const bool *subset);

#endif
