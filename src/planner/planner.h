/* A best-first search over key presses. A state is Mario as the engine has him, velocity and all;
 * the caller's model says what a step does. The budget is counted in nodes, never in time. */
#ifndef MV_PLANNER_PLANNER_H
#define MV_PLANNER_PLANNER_H

#include "planner/route.h"
#include "planner/target.h"

enum { MV_LONGEST_PLAN = MV_MAX_PATH - 1, MV_MOST_NODES = 1 << 15 };

typedef struct mv_node {
    mv_mario mario;
    uint32_t token;  /* the model's own */
    float penalty;   /* so far, in steps */
    uint8_t steps;   /* from the start */
    bool threatened; /* something that moves is near, so the time matters as well as the place */
    /* The rest is the search's own. */
    uint8_t keys[2], key_count;
    bool arrived;
    uint16_t parent;
} mv_node;

/* What a node's children do: each holds his keys for so many steps. */
typedef struct mv_choices {
    int count, steps;
    uint8_t keys[8];
    uint8_t first_keys; /* in the first step, only these are held */
} mv_choices;

typedef struct mv_brood mv_brood;

typedef struct mv_problem {
    /* Advances the node by one step, and returns false if that kills him. `branching` is true
     * where the node is a fresh copy of its parent. */
    bool (*step)(void *context, mv_node *node, mv_keys keys, bool branching);
    /* The same for all children of a node at once; may be NULL. */
    void (*step_brood)(void *context, mv_brood *brood);
    void *context;
    const mv_map *map;
    mv_node start;
    mv_target target;
    int budget;
    bool shooting; /* let go of speed now and then, which throws fireballs */
    bool thorough; /* meant to try all that can be reached, and so to know when there is no way */

} mv_problem;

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
