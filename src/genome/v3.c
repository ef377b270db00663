/* Our vocabulary: rules choose among actions, and a planner that knows Mario's motion carries them
 * out. The planner alone loses almost only by being held up at a wide pit, so most conditions and
 * actions are about that. */
#include <stdlib.h>

#include "genome/rule_set.h"
#include "planner/v3/controller.h"
#include "sensor/surroundings.h"

enum { NODES = 700, NARROW_PIT = 6, ENEMY_RANGE = 6 * MV_CELL };

enum { SIZE, ENEMY, LOOT, PIT, DEAD_END, STUCK, TRIED, CONDITIONS };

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
    mv_controller_memory *m = remembered;
    const mv_state *state = &m->model.state;
    mv_controller_observe(m, seen);
    const float x = state->mario.body.x;
    const unsigned stuck = (m->steps_without_gain > MV_STEPS_PER_SECOND) +
                           (m->steps_without_gain > 6 * MV_STEPS_PER_SECOND);
    mv_cell block;
    return mv_sensed(SIZE, state->mario.mode) | mv_sensed(ENEMY, sense_enemy(state)) |
           mv_sensed(LOOT, mv_find_question_block(seen, &block) || mv_sense_powerups(seen)) |
           mv_sensed(PIT, sense_pit(&m->model.map, mv_cell_of(x))) |
           mv_sensed(DEAD_END, m->dead_end) | mv_sensed(STUCK, stuck) |
           mv_sensed(TRIED, (unsigned)m->tried);
}

static mv_keys act(void *scratch, void *remembered, const mv_observation *seen, int action)
{
    return mv_controller_steer(scratch, remembered, seen, action, NODES);
}

static void explain(const void *scratch, const void *remembered, mv_route *route)
{
    mv_controller_explain(scratch, remembered, route);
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
    .memory_size = sizeof(mv_controller_memory),
    .workspace_size = sizeof(mv_controller),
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
