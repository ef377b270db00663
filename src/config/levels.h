/* What --levels, --validation-levels and --test-levels name.
 *
 * A value is a comma list of files and folders, or a run file. Levels from memory come as entries,
 * each a form feed and then a path, or a name, a line end and the level's text. */
#ifndef MV_CONFIG_LEVELS_H
#define MV_CONFIG_LEVELS_H

#include "config/given.h"
#include "level/source.h"

#define MV_LEVEL_ENTRY "\f"

/* Reads all three lists, and warns of stand-ins. A test level that is in another list is refused.
 */
mv_status mv_levels_load(const mv_option_values *values, const mv_level_list **list,
                         mv_error *error);
/* Edition 2019 reads a level otherwise than the others, so a stored list suits only one sort. */
mv_status mv_levels_check_edition(const mv_level_list *list, bool is_for_2019, mv_error *error);
/* Whether a value holds the same levels as a part of the list. */
mv_status mv_levels_compare(const char *value, const char *legend, const mv_level_list *list,
                            mv_level_part part, bool *same, mv_error *error);
/* Hands on the text of each level of a value, and keeps none. A file that cannot be read goes to
 * `fault`, with the sink's context and the cause in `error`; if that returns MV_OK, the walk goes
 * on. */
typedef mv_status mv_fault_function(void *context, const char *name, mv_error *error);
mv_status mv_levels_walk(const char *value, const char *legend, mv_level_sink sink,
                         mv_fault_function *fault, mv_error *error);
/* Whether some of what a value names is not there. */
bool mv_levels_are_gone(const char *value);
bool mv_levels_are_in_memory(const char *value);
/* A hash of the three values, and of what else their reading depends on. */
uint64_t mv_levels_key(const mv_option_values *values);

#endif
