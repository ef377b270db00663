/* Lists of level seeds. */
#ifndef MV_CONFIG_SEEDS_H
#define MV_CONFIG_SEEDS_H

#include <stdio.h>

#include "search/experiment.h"

/* Reads seeds and ranges A..B, or a text file of them, or the seeds that a run file trained on.
 * "drawn" is the empty list. Replaces the list's seeds, which the caller frees in any case. */
mv_status mv_seeds_parse(const char *text, mv_seed_list *list, mv_error *error);
void mv_seeds_print(const mv_seed_list *list, FILE *file);

/* Fills an empty list with the test seeds if none are given. Otherwise it keeps only the first of
 * equal seeds, since a level that is played again is no new evidence. */
mv_status mv_seeds_for_scoring(const mv_seed_list *given, mv_seed_list *list, mv_error *error);

#endif
