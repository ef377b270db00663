/* Where a planner is headed, for people to see. */
#ifndef MV_PLANNER_ROUTE_H
#define MV_PLANNER_ROUTE_H

#include <stdbool.h>

enum { MV_MAX_PATH = 64 };

/* In pixels. */
typedef struct mv_point {
    float x, y;
} mv_point;

/* What the planner made of the action that it was given. */
typedef enum mv_conduct {
    MV_AS_TOLD,
    /* It goes on with what an earlier action began. */
    MV_KEEPING_GOAL,
    MV_FINISHING_JUMP,
    /* It falls back on something else. */
    MV_NOTHING_TO_DO,
    MV_OVER_PIT,
    MV_ESCAPING_PIT,
    MV_CONDUCTS
} mv_conduct;

typedef struct mv_route {
    mv_conduct conduct;
    bool has_goal;
    mv_point goal;
    int path_length;
    mv_point path[MV_MAX_PATH];
} mv_route;

#endif
