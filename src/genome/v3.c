/* Our vocabulary: rules choose among actions, and a planner that knows Mario's motion carries them
 * out. The planner alone loses almost only by being held up at a wide pit, so most conditions and
 * actions are about that. */
#include <math.h>
#include <stdlib.h>

#include "genome/rule_set.h"
#include "planner/v3/actions.h"
#include "planner/v3/forecast.h"
#include "sensor/surroundings.h"

enum { NODES = 700, LONGEST_GOAL = 45, NARROW_PIT = 6, ENEMY_RANGE = 6 * MV_CELL };

enum { SIZE, ENEMY, LOOT, PIT, DEAD_END, STUCK, TRIED, CONDITIONS };
enum { TRIED_NOTHING, TRIED_BACKTRACK, TRIED_CLIMB };

// clang-format off
static const mv_condition conditions[CONDITIONS] = {
    MV_SIZE_CONDITION,
    {"enemy", {"no enemy is ahead", "an enemy is ahead"}},
    {"loot", {"no loot is near", "a question block or a power-up is near"}},
    {"pit", {"no pit is ahead", "a narrow pit is ahead", "a wide pit is ahead"}},
    {"dead_end", {"the planner sees a way on", "the planner sees no way on"}},
    {"stuck", {"he is gaining ground", "he has been held up for 1 to 6 s", "he has been held up for over 6 s"}},
    {"tried", {"he has tried nothing here", "he last tried to backtrack", "he last tried to climb"}},
};

static const mv_action actions[MV_V3_ACTIONS] = {
    [MV_V3_PROGRESS] = {"progress", "head for the right edge of the view"},
    [MV_V3_ATTACK] = {"attack", "advance shooting, or with no fire stomp the next enemy"},
    [MV_V3_POWERUP] = {"powerup", "take a power-up, or bump a question block"},
    [MV_V3_BACKTRACK] = {"backtrack", "go back far enough for a run-up"},
    [MV_V3_CLIMB] = {"climb", "get onto the highest place near by"},
    [MV_V3_LEAP] = {"leap", "head right, hoping that a pit's unseen far side is low"},
    [MV_V3_SCOUT] = {"scout", "head right, fearing that a pit's unseen far side is high"},
};
// clang-format on

typedef struct memory {
    mv_belief belief;
    mv_plan plan;
    mv_v3_goal goal;
    int action, goal_steps;
    float furthest; /* to within a cell */
    int steps_without_gain;
    int tried;
    bool dead_end;
} memory;

typedef struct workspace {
    mv_planner planner;
    mv_forecast forecast;
} workspace;

static unsigned sense_pit(const mv_map *map, int here)
{
    int widest = 0;
    for (int x = here, width = 0; x <= here + MV_VIEW_REACH; x++) {
        width = mv_map_is_pit(map, x) ? width + 1 : 0;
        widest = mv_max(widest, width);
    }
    return (widest > 0) + (widest > NARROW_PIT);
}

static bool sense_enemy(const mv_state *state)
{
    for (const mv_actor *a = state->actors; a < state->actors + state->actor_count; a++) {
        const float ahead = a->body.x - state->mario.body.x;
        if (mv_kind_is_enemy(a->kind) && a->life == MV_ALIVE && ahead > 0 && ahead < ENEMY_RANGE)
            return true;
    }
    return false;
}

static mv_situation sense(void *scratch, void *remembered, const mv_observation *seen)
{
    (void)scratch;
    memory *m = remembered;
    const mv_state *state = &m->belief.state;
    mv_belief_update(&m->belief, seen);
    const float x = state->mario.body.x;
    m->steps_without_gain++;
    if (x > m->furthest + MV_CELL) {
        m->furthest = x;
        m->steps_without_gain = 0;
        m->tried = TRIED_NOTHING;
    }
    const unsigned stuck = (m->steps_without_gain > MV_STEPS_PER_SECOND) +
                           (m->steps_without_gain > 6 * MV_STEPS_PER_SECOND);
    mv_cell block;
    return mv_sensed(SIZE, state->mario.mode) | mv_sensed(ENEMY, sense_enemy(state)) |
           mv_sensed(LOOT, mv_find_question_block(seen, &block) || mv_sense_powerups(seen)) |
           mv_sensed(PIT, sense_pit(&m->belief.map, mv_cell_of(x))) |
           mv_sensed(DEAD_END, m->dead_end) | mv_sensed(STUCK, stuck) |
           mv_sensed(TRIED, (unsigned)m->tried);
}

static void take_up(memory *m, const mv_observation *seen, int action)
{
    if (m->goal.binding && m->plan.length > 0 && ++m->goal_steps < LONGEST_GOAL) {
        mv_map_guess(&m->belief.map, mv_v3_rise(m->action));
        return;
    }
    /* A new aim deserves a search at once, however the last one went. */
    if (action != m->action)
        m->plan.rest = 0;
    if (action == MV_V3_BACKTRACK || action == MV_V3_CLIMB)
        m->tried = action == MV_V3_CLIMB ? TRIED_CLIMB : TRIED_BACKTRACK;
    m->action = action;
    m->goal_steps = 0;
    mv_map_guess(&m->belief.map, mv_v3_rise(action));
    m->goal = mv_v3_goal_of(&m->belief, seen, action);
}

static mv_keys act(void *scratch, void *remembered, const mv_observation *seen, int action)
{
    workspace *w = scratch;
    memory *m = remembered;
    take_up(m, seen, action);
    mv_forecast_begin(&w->forecast, &m->belief);
    const mv_problem problem = {
        .step = mv_forecast_step,
        .model = &w->forecast,
        .map = &m->belief.map,
        .start = {.mario = m->belief.state.mario},
        .target = m->goal.target,
        .budget = NODES,
        .shooting = m->goal.shooting,

    };
    const mv_keys planned = mv_planner_decide(&w->planner, &problem, &m->plan);
    m->dead_end = m->plan.failed && m->goal.target.right == INFINITY;
    m->belief.keys = (uint8_t)planned;
    return m->belief.keys;
}

static void explain(const void *scratch, const void *remembered, mv_route *route)
{
    const workspace *w = scratch;
    const memory *m = remembered;
    mv_planner_explain(&w->planner, &m->goal.target, route);
}

static const mv_vocabulary vocabulary = {
    .condition_count = CONDITIONS,
    .conditions = conditions,
    .action_count = MV_V3_ACTIONS,
    .actions = actions,
    .default_action = MV_V3_PROGRESS,
    .needs_header = true,
    .hand_coded = "size enemy loot pit dead_end stuck tried | action\n"
                  "  0    0     1   -      -      0     -   | powerup\n"
                  "  1    0     1   -      -      0     -   | powerup\n"
                  "  -    -     -   -      1      1     -   | backtrack\n"
                  "  -    -     -   2      1      2     -   | climb\n"
                  "  -    -     -   -      -      2     -   | leap\n"
                  "  -    -     -   -      -      -     -   | progress\n",
    .memory_size = sizeof(memory),
    .workspace_size = sizeof(workspace),
    .sense = sense,
    .act = act,
    .explain = explain,
};

const mv_encoding mv_v3_encoding = {
    .name = "v3",
    .version = 1,
    .columns = CONDITIONS + 1,
    .operations = &mv_rule_set_operations,
    .vocabulary = &vocabulary,
    .rule_format = &mv_rule_set_format,
};
