/* A best-first search over key presses. A state is Mario as the engine has him, velocity and all;
 * the caller's model says what a step does. The budget is counted in nodes, never in time. */
#ifndef MV_PLANNER_PLANNER_H
#define MV_PLANNER_PLANNER_H

#include "planner/problem.h"

/* Starts as {0}. */
typedef struct mv_plan {
    uint8_t length;
    uint8_t keys[MV_LONGEST_PLAN];
    uint8_t rest;  /* steps until a search that failed is tried again */
    bool failed;   /* the latest search did not reach the target */
    float penalty; /* of the plan, when it was made */
} mv_plan;

/* Starts as {0}, and carries nothing from one search to the next. */
typedef struct mv_planner {
    uint32_t epoch;
    int node_count, open_count;
    int best;
    float best_score;
    struct mv_visit {
        uint32_t epoch, key;
        float cost;
    } visits[MV_MOST_NODES];
    uint64_t open[MV_MOST_NODES];
    mv_node nodes[MV_MOST_NODES];
} mv_planner;

/* Plays the plan through and keeps it if it is still good. Otherwise the search goes on from all
 * that is left of it. Returns the first keys, and takes them off the plan. */
mv_keys mv_planner_decide(mv_planner *planner, const mv_problem *problem, mv_plan *plan);

/* The path of the latest decision. */
void mv_planner_explain(const mv_planner *planner, const mv_target *target, mv_route *route);

#endif
