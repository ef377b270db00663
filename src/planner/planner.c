#include "planner/planner.h"

#include <math.h>
#include <string.h>

#include "planner/appraisal.h"
#include "planner/expand.h"

enum { RUN = MV_KEY_RIGHT | MV_KEY_SPEED, BACK = MV_KEY_LEFT | MV_KEY_SPEED, MOST_CHOICES = 7 };

/* All in steps. */
enum {
    FALLING_SHORT_COST = 40,
    SAFE_HORIZON = 14,    /* a plan that falls short of its target should last this long */
    STEPS_OF_REST = 8,    /* after the budget ran out */
    STEPS_STALE = 2,      /* how far the target may move on before the plan is extended */
    PENALTY_SLACK = 2,    /* what a plan may worsen by, and still be kept */
    BEARABLE_PENALTY = 8, /* past this, look for better */
};
static const float greed = 1.2F;       /* the weight of the estimate */
static const float cost_of_air = 1.5F; /* on the ground he has more choices */

static void push(mv_planner *planner, float priority, int node)
{
    /* Floats that are not negative sort as their bits do. Of equals, the newest comes first. */
    uint32_t bits;
    memcpy(&bits, &priority, sizeof bits);
    const uint64_t entry = (uint64_t)bits << 32 | (uint16_t)~node;
    int slot = planner->open_count++;
    for (; slot > 0 && planner->open[(slot - 1) / 2] > entry; slot = (slot - 1) / 2)
        planner->open[slot] = planner->open[(slot - 1) / 2];
    planner->open[slot] = entry;
}

static int pop(mv_planner *planner)
{
    uint64_t *open = planner->open;
    const uint64_t first = open[0], last = open[--planner->open_count];
    int slot = 0;
    for (int child = 1; child < planner->open_count; slot = child, child = 2 * child + 1) {
        child += open[child + 1] < open[child];
        if (open[child] >= last)
            break;
        open[slot] = open[child];
    }
    open[slot] = last;
    return (uint16_t)~first;
}

/* Once a thorough search has failed, a leap or a dash for the brink is known to end in the pit. */
static float cost_of_ending(const mv_problem *problem, const mv_mario *mario)
{
    const float x = mario->body.x + (mario->on_ground ? 3 * mario->body.vx : 0);
    if (problem->thorough && (!mario->on_ground || mario->body.vx > 4) &&
        mv_map_is_pit(problem->map, mv_cell_of(x)))
        return mario->on_ground ? 100 : 300;
    return mario->on_ground ? 1 : 20;
}

/* Opens a node, and notes it if it is the best to settle for should the budget run out. */
MV_INLINE void open_appraised(mv_planner *planner, const mv_problem *problem, int index,
                              bool on_target, float to_go)
{
    mv_node *node = &planner->nodes[index];
    const bool falling_short = mv_is_falling_short(problem->map, &node->mario);
    node->arrived = !falling_short && on_target;
    const bool hopping =
        !node->mario.on_ground && !mv_map_is_pit(problem->map, mv_cell_of(node->mario.body.x));
    const float bias = falling_short ? FALLING_SHORT_COST : hopping ? cost_of_air : 0;
    push(planner, (float)node->steps + node->penalty + greed * to_go + bias, index);

    /* Short of the target, he had best end on the ground, and not too soon. */
    float score = node->penalty;
    if (!node->arrived)
        score += to_go + (float)mv_max(0, SAFE_HORIZON - node->steps) * 10 +
                 (falling_short ? 500 : cost_of_ending(problem, &node->mario));
    if (score < planner->best_score) {
        planner->best_score = score;
        planner->best = index;
    }
}

static void open_node(mv_planner *planner, const mv_problem *problem, int index)
{
    const mv_node *node = &planner->nodes[index];
    open_appraised(planner, problem, index, is_on_target(&problem->target, node),
                   steps_to_go(problem, node));
}

MV_INLINE bool is_new(mv_planner *planner, const mv_problem *problem, uint32_t key, float cost)
{
    /* A small budget uses a small part of the table, which then stays in the cache. */
    const int bits =
        mv_min(33 - __builtin_clz((unsigned)problem->budget), __builtin_ctz(MV_MOST_NODES));
    struct mv_visit *visit = &planner->visits[key >> (32 - bits)];
    /* It is a toss-up, so it takes no branch. */
    const bool is_known =
        (visit->epoch == planner->epoch) & (visit->key == key) & (visit->cost <= cost + 2);
    const float costs[] = {cost, visit->cost};
    *visit = (struct mv_visit){planner->epoch, key, costs[is_known]};
    return !is_known;
}

/* Fills the next free node with a child, but does not yet claim it. NULL if he dies. */
static mv_node *grow(mv_planner *planner, const mv_problem *problem, int parent,
                     const uint8_t *keys, int count)
{
    mv_node *child = &planner->nodes[planner->node_count];
    *child = planner->nodes[parent];
    child->parent = (uint16_t)parent;
    child->key_count = 0;
    do {
        const mv_keys held = child->keys[child->key_count] = keys[child->key_count];
        child->steps++;
        if (!problem->step(problem->context, child, held, child->key_count++ == 0))
            return NULL;
        /* A landing, or a wall, is a moment to choose again. */
    } while (child->key_count < count && child->mario.on_ground <= child->mario.was_on_ground &&
             !child->mario.sliding && !is_on_target(&problem->target, child));
    return child;
}

static bool is_at_brink(const mv_map *map, const mv_mario *mario)
{
    const int column = mv_cell_of(mario->body.x);
    return mario->on_ground && (mv_map_is_pit(map, column + 1) || mv_map_is_pit(map, column + 2));
}

static int list_choices(const mv_node *node, bool at_brink, uint8_t choices[MOST_CHOICES])
{
    const mv_mario *mario = &node->mario;
    int count = 0;
    choices[count++] = BACK;
    choices[count++] = 0;
    choices[count++] = RUN;
    if (at_brink)
        choices[count++] = MV_KEY_RIGHT; /* a shorter stride, to place the take-off */
    else if (mario->on_ground && node->threatened && mario->mode != MV_SMALL)
        choices[count++] = MV_KEY_DOWN;
    if (mario->jump > 0 || (mario->may_jump && (mario->on_ground || mario->sliding)))
        for (int i = 0; i < 3; i++)
            choices[count++] = choices[i] | MV_KEY_JUMP;
    return count;
}

/* From rest, the first moves are too small to give a new key. */
MV_INLINE bool is_gathering_speed(const mv_problem *problem, const mv_node *parent, mv_keys held,
                                  float vx, uint32_t key)
{
    const float before = parent->mario.body.vx;
    return (parent->mario.on_ground & (held == (before < 0 ? BACK : RUN)) &
            (fabsf(vx) > fabsf(before) + 0.5F)) &&
           key == key_of(problem, parent);
}

static void grow_one_by_one(mv_planner *planner, const mv_problem *problem, int parent,
                            const mv_choices *choices)
{
    for (int i = 0; i < choices->count; i++) {
        const uint8_t keys[2] = {choices->keys[i] & choices->first_keys, choices->keys[i]};
        const mv_node *child = grow(planner, problem, parent, keys, choices->steps);
        if (!child)
            continue;
        const uint32_t key = key_of(problem, child);
        if (is_new(planner, problem, key, (float)child->steps + child->penalty) ||
            is_gathering_speed(problem, &planner->nodes[parent], keys[child->key_count - 1],
                               child->mario.body.vx, key))
            open_node(planner, problem, planner->node_count++);
    }
}

#ifdef MV_WITH_LANES
/* Flat, since gcc calls plain code from here without vzeroupper, which stalls a Zen 3. */
MV_IN_LANES MV_FLAT static void grow_together(mv_planner *planner, const mv_problem *problem,
                                              int parent, const mv_choices *choices)
{
    const mv_node *node = &planner->nodes[parent];
    mv_children late, early;
    mv_expand_in_lanes(problem, node, choices, &late, &early);
    MV_FOR_LANES (i, late.live | early.live) {
        const mv_children *b = early.live[i] ? &early : &late;
        const uint8_t keys[2] = {choices->keys[i] & choices->first_keys, choices->keys[i]};
        const int key_count = b->steps - node->steps;
        const uint32_t key = hash_of(b->key_place[i], b->key_rest[i]);
        if (!is_new(planner, problem, key, (float)b->steps + b->penalty[i]) &&
            !is_gathering_speed(problem, node, keys[key_count > 1], b->marios.vx[i], key))
            continue;
        mv_node *child = &planner->nodes[planner->node_count];
        mv_children_get(b, i, child);
        memcpy(child->keys, keys, sizeof keys);
        child->key_count = (uint8_t)key_count;
        child->parent = (uint16_t)parent;
        open_appraised(planner, problem, planner->node_count++, b->on_target[i], b->to_go[i]);
    }
}
#else
#define grow_together grow_one_by_one
#endif

/* Keys are held for two steps, but where a single step decides. */
static void expand(mv_planner *planner, const mv_problem *problem, int index)
{
    const mv_node *node = &planner->nodes[index];
    const mv_mario *mario = &node->mario;
    const bool at_brink = is_at_brink(problem->map, mario);
    const int steps = at_brink || (mario->on_ground && !mario->may_jump) ? 1 : 2;
    const bool shoots = problem->shooting && steps == 2 && node->steps % 4 < 2 &&
                        !mv_map_is_pit(problem->map, mv_cell_of(mario->body.x));

    mv_choices choices = {.steps = steps, .first_keys = MV_ALL_KEYS & ~(shoots ? MV_KEY_SPEED : 0)};
    choices.count = list_choices(node, at_brink, choices.keys);
    (problem->step_children ? grow_together : grow_one_by_one)(planner, problem, index, &choices);
}

/* Its nodes are the first of the search. Returns whether he lives through it. */
static bool replay(mv_planner *planner, const mv_problem *problem, const mv_plan *plan)
{
    planner->nodes[0] = problem->start;
    planner->node_count = 1;
    for (int i = 0; i < plan->length; i++) {
        const mv_node *node = grow(planner, problem, i, &plan->keys[i], 1);
        if (!node)
            return false;
        planner->node_count++;
        if (is_on_target(&problem->target, node))
            break;
    }
    return true;
}

static bool is_still_good(const mv_planner *planner, const mv_problem *problem, const mv_plan *plan)
{
    const mv_node *end = &planner->nodes[planner->node_count - 1];
    if (end->steps == 0 || end->penalty > plan->penalty + PENALTY_SLACK ||
        mv_is_falling_short(problem->map, &end->mario))
        return false;
    if (plan->rest > 0)
        return true;
    return end->penalty < BEARABLE_PENALTY &&
           (is_on_target(&problem->target, end) ||
            (problem->target.right == INFINITY && steps_to_go(problem, end) < STEPS_STALE));
}

/* Returns whether it arrived. */
static bool explore(mv_planner *planner, const mv_problem *problem)
{
    planner->epoch++;
    planner->open_count = 0;
    planner->best = 0;
    planner->best_score = INFINITY;
    for (int i = 0; i < planner->node_count; i++)
        open_node(planner, problem, i);

    const int budget = mv_min(problem->budget, MV_MOST_NODES - MOST_CHOICES);
    while (planner->open_count > 0 && planner->node_count < budget) {
        const int index = pop(planner);
        if (planner->nodes[index].arrived && index > 0) {
            planner->best = index;
            return true;
        }
        if (planner->nodes[index].steps + 2 <= MV_LONGEST_PLAN)
            expand(planner, problem, index);
    }
    return planner->nodes[planner->best].arrived;
}

mv_keys mv_planner_decide(mv_planner *planner, const mv_problem *problem, mv_plan *plan)
{
    if (replay(planner, problem, plan) && is_still_good(planner, problem, plan)) {
        planner->best = planner->node_count - 1;
        plan->rest -= plan->rest > 0;
    } else {
        plan->failed = !explore(planner, problem);
        plan->rest = (problem->thorough ? plan->failed : planner->node_count >= problem->budget)
                         ? STEPS_OF_REST
                         : 0;
        plan->penalty = planner->nodes[planner->best].penalty;
    }

    uint8_t keys[MV_LONGEST_PLAN + 1] = {0};
    const mv_node *end = &planner->nodes[planner->best];
    for (const mv_node *node = end; node->steps > 0; node = &planner->nodes[node->parent])
        memcpy(&keys[node->steps - node->key_count], node->keys, node->key_count);
    plan->length = (uint8_t)mv_max(0, end->steps - 1);
    memcpy(plan->keys, keys + 1, sizeof plan->keys);
    return keys[0];
}

void mv_planner_explain(const mv_planner *planner, const mv_target *target, mv_route *route)
{
    const mv_node *end = &planner->nodes[planner->best];
    route->path_length = 1;
    for (const mv_node *node = end; node->steps > 0; node = &planner->nodes[node->parent])
        route->path_length++;
    const mv_node *node = end;
    for (int i = route->path_length - 1; i >= 0; i--, node = &planner->nodes[node->parent])
        route->path[i] = (mv_point){node->mario.body.x, node->mario.body.y - 8};
    route->has_goal = true;
    route->goal = (mv_point){fminf(fmaxf(end->mario.body.x, target->left), target->right),
                             fminf(fmaxf(end->mario.body.y, target->top), target->bottom) - 8};
}
