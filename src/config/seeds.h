/* Lists of level seeds. */
#ifndef MV_CONFIG_SEEDS_H
#define MV_CONFIG_SEEDS_H

#include <stdio.h>

#include "config/settings.h"

/* Reads seeds and ranges A..B, or a text file of them, or the seeds that a run file trained on.
 * "drawn" is the empty list. Replaces the list's seeds, which the caller frees in any case. */
mv_status mv_seeds_parse(const char *text, mv_seed_list *list, mv_error *error);
/* The same for what a text file holds, which it cuts up. */
mv_status mv_seeds_read(char *text, const char *path, mv_seed_list *list, mv_error *error);
void mv_seeds_print(const mv_seed_list *list, FILE *file);

/* Those given, without repeats. With none, the test seeds; or the validation seeds, for scores that
 * rules will be chosen by. A list of levels that lacks those gives its training levels. */
mv_status mv_seeds_for_scoring(const mv_settings *s, bool to_choose_by, mv_seed_list *list,
                               mv_error *error);

#endif
