/* Lists of level seeds. */
#ifndef CLI_SEEDS_H
#define CLI_SEEDS_H

#include "evolve/experiment.h"

/* Reads seeds and ranges A..B, or a text file of them, or the seeds that a run file trained on.
 * "drawn" is the empty list. Replaces the list's seeds, which the caller frees in any case. */
mv_status seeds_parse(const char *text, mv_seed_list *list, mv_error *error);
void seeds_print(const mv_seed_list *list, FILE *file);

/* Makes an empty list the test seeds. Keeps only the first of equal seeds, since a level that is
 * played again is no new evidence. */
mv_status seeds_for_scoring(mv_seed_list *list, mv_error *error);

#endif
