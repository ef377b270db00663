/* v3's actions: each is a target for the planner, and a way to go about it. */
#ifndef MV_PLANNER_V3_ACTIONS_H
#define MV_PLANNER_V3_ACTIONS_H

#include "planner/planner.h"
#include "planner/world_model.h"

typedef enum mv_v3_action {
    MV_V3_PROGRESS,
    MV_V3_ATTACK,
    MV_V3_POWERUP,
    MV_V3_BACKTRACK,
    MV_V3_CLIMB,
    MV_V3_LEAP,
    MV_V3_SCOUT,
    MV_V3_ACTIONS,
} mv_v3_action;

typedef struct mv_v3_goal {
    mv_target target;
    bool shooting;
    bool binding; /* he sees it through, whatever the rules say meanwhile */
} mv_v3_goal;

/* How much higher than its near side he takes the unseen far side of a pit to be, in rows. */
int mv_v3_rise(mv_v3_action action);

/* The nearest one within MV_LOOT_RADIUS, in cells from Mario. */
bool mv_find_question_block(const mv_observation *seen, mv_cell *offset);

/* An action that finds nothing to do has the goal of progress. */
mv_v3_goal mv_v3_goal_of(const mv_world_model *model, const mv_observation *seen,
                         mv_v3_action action);
/* Whether a goal that was just found is the action's own, or else why not. */
mv_conduct mv_v3_conduct_of(const mv_world_model *model, mv_v3_action action,
                            const mv_v3_goal *goal);

#endif
