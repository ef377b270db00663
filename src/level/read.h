/* A level from its text, in either format of docs/levels.md. */
#ifndef MV_LEVEL_READ_H
#define MV_LEVEL_READ_H

#include "level/list.h"

/* Adds the level to the list, and to `*stand_ins` the MV_NO_ bits of what it had to do without. A
 * fault is reported as NAME:LINE:COLUMN. The text need not end with a NUL. */
mv_status mv_level_read(const char *text, size_t size, const char *name, bool is_for_2019,
                        mv_level_list *list, mv_level_part part, unsigned *stand_ins,
                        mv_error *error);

#endif
