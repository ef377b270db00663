/* Where a planner is headed, for people to see. */
#ifndef MV_PLANNER_ROUTE_H
#define MV_PLANNER_ROUTE_H

#include <stdbool.h>

enum { MV_MAX_PATH = 64 };

/* In pixels. */
typedef struct mv_point {
    float x, y;
} mv_point;

typedef struct mv_route {
    bool has_goal;
    mv_point goal;
    int path_length;
    mv_point path[MV_MAX_PATH];
} mv_route;

#endif
