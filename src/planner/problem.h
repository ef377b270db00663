/* What a search is asked, and the nodes that it makes. */
#ifndef MV_PLANNER_PROBLEM_H
#define MV_PLANNER_PROBLEM_H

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

typedef struct mv_children mv_children;

typedef struct mv_problem {
    /* Advances the node by one step, and returns false if that kills him. `branching` is true
     * where the node is a fresh copy of its parent. */
    bool (*step)(void *context, mv_node *node, mv_keys keys, bool branching);
    /* The same for all children of a node at once; may be NULL. */
    void (*step_children)(void *context, mv_children *children);
    void *context;
    const mv_map *map;
    mv_node start;
    mv_target target;
    int budget;
    bool shooting; /* let go of speed now and then, which throws fireballs */
    bool thorough; /* meant to try all that can be reached, and so to know when there is no way */
} mv_problem;

#endif
