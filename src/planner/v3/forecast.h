/* v3's model of a step: Mario moves by the engine's code, among enemies whose paths are worked out
 * once for the whole search, as if he stayed where he is. That is several times cheaper than
 * stepping the world at each node, but less sure the further it looks. So each enemy has an area of
 * influence that grows with every planned step. */
#ifndef MV_PLANNER_V3_FORECAST_H
#define MV_PLANNER_V3_FORECAST_H

#include "planner/children.h"
#include "planner/physics.h"
#include "planner/world_model.h"

enum { MV_MOST_HAZARDS = 32 /* the rest, if there ever are more, are left to a later forecast */ };

typedef struct mv_hazard {
    float x, y;
    uint32_t bit; /* in a node's token, once he has stomped it */
    uint8_t kind;
} mv_hazard;

typedef struct mv_forecast {
    mv_physics physics;
    mv_strip strip; /* round the latest children */
    float mario_x;
    int steps; /* worked out so far */
    int next_name;
    int counts[MV_LONGEST_PLAN + 1];
    mv_hazard hazards[MV_LONGEST_PLAN + 1][MV_MOST_HAZARDS];
    mv_state state;
} mv_forecast;

void mv_forecast_begin(mv_forecast *forecast, mv_world_model *model);
/* Makes it the problem's model. */
void mv_forecast_serve(mv_forecast *forecast, mv_problem *problem);

#endif
