/* What --levels, --validation-levels and --test-levels name.
 *
 * A value is a comma list of files and folders, or a run file. Levels from memory come as entries,
 * each a form feed and then a path, or a name, a line end and the level's text. */
#ifndef MV_CONFIG_LEVELS_H
#define MV_CONFIG_LEVELS_H

#include "config/given.h"

#define MV_LEVEL_ENTRY "\f"

/* Reads all three lists, and warns of stand-ins and of levels that are in two. */
mv_status mv_levels_load(const mv_option_values *values, const mv_level_list **list,
                         mv_error *error);
/* Whether a value holds the same levels as a part of the list. */
mv_status mv_levels_compare(const char *value, const mv_level_list *list, mv_level_part part,
                            bool *same, mv_error *error);
/* Whether some of what a value names is not there. */
bool mv_levels_are_gone(const char *value);
bool mv_levels_are_in_memory(const char *value);
/* A hash of the three values. */
uint64_t mv_levels_key(const mv_option_values *values);

#endif
