/* Keys from the part of a path that lies within jumping distance. */
#ifndef MV_PLANNER_V2_STEERING_H
#define MV_PLANNER_V2_STEERING_H

#include "planner/v2/goals.h"

/* All that v2 remembers. Starts as {0}. */
typedef struct mv_steering {
    float x, y;         /* at the last decision */
    float pace, drop;   /* how far he has moved since, right and down */
    float run_up_x;     /* where he is backing off to, or 0 */
    int16_t run_up_for; /* the level's column of the brink that he last backed off from */
    int8_t facing;
    int8_t leap;       /* the direction of the jump over a pit that he stays with, or 0 */
    uint8_t jump_held; /* for so many steps */
    uint8_t keys;      /* the latest */
    bool wall_jumped, started;
} mv_steering;

/* Call it first at every step. */
void mv_steering_feel(mv_steering *steering, const mv_cells *cells);

/* Whether he is down in a pit, or on his way out. Then there is no planning, and these are the
 * keys and the goal. */
bool mv_steering_escape_pit(mv_steering *steering, const mv_cells *cells, mv_keys *keys,
                            mv_spot *goal);

mv_keys mv_steering_follow(mv_steering *steering, const mv_cells *cells, const mv_goal *goal,
                           const mv_path *path);

/* Call it last at every step. Returns the keys. */
mv_keys mv_steering_press(mv_steering *steering, mv_keys keys);

#endif
