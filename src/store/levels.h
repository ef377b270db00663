/* A list of levels, as the group `levels` of a run file or of a file of its own. */
#ifndef MV_STORE_LEVELS_H
#define MV_STORE_LEVELS_H

#include "store/h5.h"

#define MV_LEVELS_GROUP "levels"

bool mv_h5_write_levels(hid_t file, const mv_level_list *list);
/* Only how many there are. False if they cannot be read. */
bool mv_h5_read_level_counts(hid_t file, int32_t counts[MV_LEVEL_PARTS]);

#endif
