#include "planner/v3/controller.h"

#include <math.h>

#include "game/nodes.h"

enum { LONGEST_GOAL = 45, LEAST_THOROUGH_BUDGET = 2048 };

void mv_controller_observe(mv_controller_memory *memory, const mv_observation *seen)
{
    mv_world_model_update(&memory->model, seen);
    const float x = memory->model.state.mario.body.x;
    memory->steps_without_gain++;
    if (x > memory->furthest + MV_CELL) {
        memory->furthest = x;
        memory->steps_without_gain = 0;
        memory->tried = MV_TRIED_NOTHING;
    }
}

static void take_up(mv_controller_memory *m, const mv_observation *seen, mv_v3_action action)
{
    if (m->goal.binding && m->plan.length > 0 && ++m->goal_steps < LONGEST_GOAL) {
        mv_map_guess(&m->model.map, mv_v3_rise(m->action));
        return;
    }
    /* A new aim deserves a search at once, however the last one went. */
    if ((int)action != m->action)
        m->plan.rest = 0;
    if (action == MV_V3_BACKTRACK || action == MV_V3_CLIMB)
        m->tried = action == MV_V3_CLIMB ? MV_TRIED_CLIMB : MV_TRIED_BACKTRACK;
    m->action = (int)action;
    m->goal_steps = 0;
    mv_map_guess(&m->model.map, mv_v3_rise(action));
    m->goal = mv_v3_goal_of(&m->model, seen, action);
}

typedef struct answer {
    mv_plan plan;
    uint16_t nodes;
    uint8_t keys;
} answer;
_Static_assert(sizeof(answer) <= MV_LARGEST_ANSWER && MV_MOST_NODES <= UINT16_MAX,
               "it fits a memo");

static answer search(mv_controller *controller, mv_controller_memory *m)
{
    mv_forecast_begin(&controller->forecast, &m->model);
    mv_problem problem = {
        .map = &m->model.map,
        .start = {.mario = m->model.state.mario},
        .target = m->goal.target,
        .budget = m->budget,
        .shooting = m->goal.shooting,
        .thorough = m->budget >= LEAST_THOROUGH_BUDGET,
    };
    mv_forecast_serve(&controller->forecast, &problem);
    answer found = {m->plan};
    found.keys = (uint8_t)mv_planner_decide(&controller->planner, &problem, &found.plan);
    found.nodes = (uint16_t)controller->planner.node_count;
    return found;
}

/* All that search() reads. */
static mv_fingerprint question_of(const mv_controller_memory *m)
{
    const mv_target *target = &m->goal.target;
    const float terms[] = {target->left,     target->right,    target->top,      target->bottom,
                           target->standing, m->goal.shooting, (float)m->budget, m->plan.length,
                           m->plan.rest,     m->plan.failed,   m->plan.penalty};
    mv_fingerprint question = mv_world_model_fingerprint(&m->model);
    mv_fingerprint_add(&question, terms, sizeof terms);
    mv_fingerprint_add(&question, m->plan.keys, m->plan.length);
    return question;
}

static answer recall_or_search(mv_controller *controller, mv_controller_memory *m, mv_memo *memo)
{
    const mv_fingerprint question = question_of(m);
    answer found;
    if (!mv_memo_recall(memo, question, &found, sizeof found)) {
        found = search(controller, m);
        mv_memo_note(memo, question, &found, sizeof found);
    }
    return found;
}

mv_keys mv_controller_steer(mv_controller *controller, mv_controller_memory *memory,
                            const mv_observation *seen, mv_v3_action action, int budget)
{
    mv_controller_memory *m = memory;
    take_up(m, seen, action);
    if (budget > m->budget) /* and so does a larger budget */
        m->plan.rest = 0;
    m->budget = budget;
    mv_memo *memo = mv_observation_memo(seen);
    const answer found = memo ? recall_or_search(controller, m, memo) : search(controller, m);
    m->plan = found.plan;
    m->model.keys = found.keys;
    m->dead_end = m->plan.failed && m->goal.target.right == INFINITY;
    mv_observation_count_nodes(seen, found.nodes);
    return m->model.keys;
}

void mv_controller_stand_by(mv_controller_memory *memory, mv_keys pressed)
{
    memory->model.keys = (uint8_t)pressed;
    memory->plan = (mv_plan){0};
    memory->budget = 0;
}

void mv_controller_explain(const mv_controller *controller, const mv_controller_memory *memory,
                           mv_route *route)
{
    if (memory->budget == 0)
        return;
    mv_planner_explain(&controller->planner, &memory->goal.target, route);
    route->conduct = memory->goal_steps > 0
                         ? MV_KEEPING_GOAL
                         : mv_v3_conduct_of(&memory->model, memory->action, &memory->goal);
}
