/* Where a search is headed, and what pits have to do with that. */
#ifndef MV_PLANNER_TARGET_H
#define MV_PLANNER_TARGET_H

#include "planner/map.h"

/* A box for Mario's feet. Its sides may be infinite. */
typedef struct mv_target {
    float left, right, top, bottom;
    bool standing;
} mv_target;

/* The right edge of what has been seen, or the far side of a pit that lies there. */
mv_target mv_target_onward(const mv_map *map, float x);

/* Whether he is over a pit, and can come down on neither side. A wall jump or a stomp may yet
 * save him. */
bool mv_is_falling_short(const mv_map *map, const mv_mario *mario);

#endif
