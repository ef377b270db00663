/* A* over the view's cells. */
#ifndef MV_PLANNER_V2_PATH_H
#define MV_PLANNER_V2_PATH_H

#include "planner/route.h"
#include "planner/v2/cells.h"

/* What entering a cell costs, on top of the 10 for any move. */
typedef struct mv_penalties {
    int solid;   /* also a cell with no room for his head */
    int ledge;   /* going down through one */
    int pit;     /* a cell with nothing below */
    int mid_air; /* any other, for each cell of height above its floor */
    int enemy;
} mv_penalties;

/* All that a path follows from. */
typedef struct mv_path_question {
    mv_spot start, goal;
    mv_penalties penalties;
    uint16_t blocked[MV_VIEW_SIZE], floor[MV_VIEW_SIZE], over_pit[MV_VIEW_SIZE],
        enemies[MV_VIEW_SIZE];
} mv_path_question;

/* Starts as {0}. From Mario's cell. Cut short where it would be longer. */
typedef struct mv_path {
    mv_path_question question; /* often the same at the next step, and then so is the path */
    int length;
    mv_spot spots[MV_MAX_PATH];
} mv_path;

/* Every cell can be entered at some price, so there is always a cheapest path. */
void mv_path_find(const mv_cells *cells, const mv_penalties *penalties, mv_spot goal,
                  mv_path *path);

#endif
