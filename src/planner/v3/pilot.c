#include "planner/v3/pilot.h"

#include <math.h>

#include "game/nodes.h"

enum { LONGEST_GOAL = 45, LEAST_THOROUGH_BUDGET = 2048 };

void mv_pilot_observe(mv_pilot_memory *memory, const mv_observation *seen)
{
    mv_belief_update(&memory->belief, seen);
    const float x = memory->belief.state.mario.body.x;
    memory->steps_without_gain++;
    if (x > memory->furthest + MV_CELL) {
        memory->furthest = x;
        memory->steps_without_gain = 0;
        memory->tried = MV_TRIED_NOTHING;
    }
}

static void take_up(mv_pilot_memory *m, const mv_observation *seen, mv_v3_action action)
{
    if (m->goal.binding && m->plan.length > 0 && ++m->goal_steps < LONGEST_GOAL) {
        mv_map_guess(&m->belief.map, mv_v3_rise(m->action));
        return;
    }
    /* A new aim deserves a search at once, however the last one went. */
    if ((int)action != m->action)
        m->plan.rest = 0;
    if (action == MV_V3_BACKTRACK || action == MV_V3_CLIMB)
        m->tried = action == MV_V3_CLIMB ? MV_TRIED_CLIMB : MV_TRIED_BACKTRACK;
    m->action = (int)action;
    m->goal_steps = 0;
    mv_map_guess(&m->belief.map, mv_v3_rise(action));
    m->goal = mv_v3_goal_of(&m->belief, seen, action);
}

typedef struct answer {
    mv_plan plan;
    uint16_t nodes;
    uint8_t keys;
} answer;
_Static_assert(sizeof(answer) <= MV_LARGEST_ANSWER && MV_MOST_NODES <= UINT16_MAX,
               "it fits a memo");

static answer search(mv_pilot *pilot, mv_pilot_memory *m)
{
    mv_forecast_begin(&pilot->forecast, &m->belief);
    const mv_problem problem = {
        .step = mv_forecast_step,
        .model = &pilot->forecast,
        .map = &m->belief.map,
        .start = {.mario = m->belief.state.mario},
        .target = m->goal.target,
        .budget = m->budget,
        .shooting = m->goal.shooting,
        .thorough = m->budget >= LEAST_THOROUGH_BUDGET,
    };
    answer found = {m->plan};
    found.keys = (uint8_t)mv_planner_decide(&pilot->planner, &problem, &found.plan);
    found.nodes = (uint16_t)pilot->planner.node_count;
    return found;
}

/* All that search() reads. */
static mv_fingerprint question_of(const mv_pilot_memory *m)
{
    const mv_target *target = &m->goal.target;
    const float terms[] = {target->left,     target->right,    target->top,      target->bottom,
                           target->standing, m->goal.shooting, (float)m->budget, m->plan.length,
                           m->plan.rest,     m->plan.failed,   m->plan.penalty};
    mv_fingerprint question = mv_belief_fingerprint(&m->belief);
    mv_fingerprint_add(&question, terms, sizeof terms);
    mv_fingerprint_add(&question, m->plan.keys, m->plan.length);
    return question;
}

static answer recall_or_search(mv_pilot *pilot, mv_pilot_memory *m, mv_memo *memo)
{
    const mv_fingerprint question = question_of(m);
    answer found;
    if (!mv_memo_recall(memo, question, &found, sizeof found)) {
        found = search(pilot, m);
        mv_memo_note(memo, question, &found, sizeof found);
    }
    return found;
}

mv_keys mv_pilot_steer(mv_pilot *pilot, mv_pilot_memory *memory, const mv_observation *seen,
                       mv_v3_action action, int budget)
{
    mv_pilot_memory *m = memory;
    take_up(m, seen, action);
    if (budget > m->budget) /* and so does a larger budget */
        m->plan.rest = 0;
    m->budget = budget;
    mv_memo *memo = mv_observation_memo(seen);
    const answer found = memo ? recall_or_search(pilot, m, memo) : search(pilot, m);
    m->plan = found.plan;
    m->belief.keys = found.keys;
    m->dead_end = m->plan.failed && m->goal.target.right == INFINITY;
    mv_observation_count_nodes(seen, found.nodes);
    return m->belief.keys;
}

void mv_pilot_stand_by(mv_pilot_memory *memory, mv_keys pressed)
{
    memory->belief.keys = (uint8_t)pressed;
    memory->plan = (mv_plan){0};
    memory->budget = 0;
}

void mv_pilot_explain(const mv_pilot *pilot, const mv_pilot_memory *memory, mv_route *route)
{
    if (memory->budget == 0)
        return;
    mv_planner_explain(&pilot->planner, &memory->goal.target, route);
    route->conduct = memory->goal_steps > 0
                         ? MV_KEEPING_GOAL
                         : mv_v3_conduct_of(&memory->belief, memory->action, &memory->goal);
}
