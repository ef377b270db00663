/* Carries out v3's actions, step by step: for v3's own rules, and for hybrid ones. */
#ifndef MV_PLANNER_V3_CONTROLLER_H
#define MV_PLANNER_V3_CONTROLLER_H

#include "planner/v3/actions.h"
#include "planner/v3/forecast.h"

typedef enum mv_tried { MV_TRIED_NOTHING, MV_TRIED_BACKTRACK, MV_TRIED_CLIMB } mv_tried;

/* Starts as {0}. */
typedef struct mv_controller_memory {
    mv_world_model model;
    mv_plan plan;
    mv_v3_goal goal;
    int action, goal_steps;
    int budget;     /* of the latest step; 0 if he was steered by another */
    float furthest; /* to within a cell */
    int steps_without_gain;
    int tried; /* an mv_tried, since he last gained */
    bool dead_end;
} mv_controller_memory;

/* Starts as {0}, and carries nothing from step to step. */
typedef struct mv_controller {
    mv_planner planner;
    mv_forecast forecast;
} mv_controller;

/* At every step: this, and then one of the next two. */
void mv_controller_observe(mv_controller_memory *memory, const mv_observation *seen);
mv_keys mv_controller_steer(mv_controller *controller, mv_controller_memory *memory,
                            const mv_observation *seen, mv_v3_action action, int budget);
void mv_controller_stand_by(mv_controller_memory *memory, mv_keys pressed);

void mv_controller_explain(const mv_controller *controller, const mv_controller_memory *memory,
                           mv_route *route);

#endif
