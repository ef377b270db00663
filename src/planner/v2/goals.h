/* v2's four actions: each picks a goal cell, and has its own penalties. */
#ifndef MV_PLANNER_V2_GOALS_H
#define MV_PLANNER_V2_GOALS_H

#include "planner/v2/path.h"

typedef enum mv_v2_action {
    MV_V2_PROGRESS,
    MV_V2_ATTACK,
    MV_V2_EVADE,
    MV_V2_POWERUP,
    MV_V2_ACTIONS
} mv_v2_action;

/* What to do at the goal. */
typedef enum mv_deed {
    MV_PASS,  /* run on */
    MV_STAY,  /* stop there */
    MV_STOMP, /* come down on it */
    MV_SHOOT, /* from a distance */
    MV_FETCH, /* pick the shell up */
    MV_THROW, /* let the shell go, from a distance */
    MV_BUMP,  /* jump into the block above */
} mv_deed;

typedef struct mv_goal {
    mv_spot spot;
    mv_deed deed;
    const mv_penalties *penalties;
    float prey_x; /* for a stomp, which a cell is too coarse for */
} mv_goal;

/* An action that finds nothing to do has the goal of progress. */
mv_goal mv_goal_choose(const mv_cells *cells, const mv_observation *seen, mv_v2_action action);

#endif
