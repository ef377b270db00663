/* The paper's second vocabulary: rules choose among four actions, and a planner presses the keys.
 */
#include "genome/rule_set.h"
#include "planner/v2/steering.h"
#include "sensor/surroundings.h"

enum { SIZE, UL, UR, LL, LR, BRICKS, POWERUPS, CONDITIONS };

static const mv_condition conditions[CONDITIONS] = {
    MV_SIZE_CONDITION,
    MV_QUARTER_CONDITIONS,
    {"bricks", {"no bricks are near", "bricks are near"}},
    {"powerups", {"no power-up is near", "a power-up is near"}},
};

static const mv_action actions[MV_V2_ACTIONS] = {
    [MV_V2_PROGRESS] = {"progress", "head for the right edge of the view"},
    [MV_V2_ATTACK] = {"attack", "shoot, stomp or throw a shell at the nearest enemy"},
    [MV_V2_EVADE] = {"evade", "wait on high ground, away from the enemies"},
    [MV_V2_POWERUP] = {"powerup", "take a power-up, or bump a block that may hold one"},
};

typedef struct workspace {
    mv_cells cells;
    mv_spot goal;
    mv_path path;
    mv_conduct conduct;
} workspace;

static mv_situation sense(void *scratch, void *memory, const mv_observation *seen)
{
    (void)scratch;
    (void)memory;
    return mv_sensed(SIZE, mv_see_mario(seen).mode) | mv_sense_quarters(seen, UL) |
           mv_sensed(BRICKS, mv_sense_bricks(seen)) | mv_sensed(POWERUPS, mv_sense_powerups(seen));
}

static mv_keys act(void *scratch, void *memory, const mv_observation *seen, int action)
{
    workspace *w = scratch;
    mv_steering *steering = memory;
    mv_cells_read(&w->cells, seen);
    mv_steering_feel(steering, &w->cells);

    mv_keys keys;
    if (mv_steering_escape_pit(steering, &w->cells, &keys, &w->goal)) {
        w->path.length = 0;
        w->conduct = MV_ESCAPING_PIT;
    } else {
        /* Whatever the rules say, he stays with a jump over a pit. */
        const mv_goal goal =
            mv_goal_choose(&w->cells, seen, steering->leap > 0 ? MV_V2_PROGRESS : action);
        w->goal = goal.spot;
        w->conduct = action == MV_V2_PROGRESS || goal.deed != MV_PASS ? MV_AS_TOLD
                     : steering->leap > 0                             ? MV_FINISHING_JUMP
                                                                      : MV_NOTHING_TO_DO;
        mv_path_find(&w->cells, goal.penalties, goal.spot, &w->path);
        keys = mv_steering_follow(steering, &w->cells, &goal, &w->path);
    }
    return mv_steering_press(steering, keys);
}

static mv_point middle_of(const mv_cells *cells, mv_spot spot)
{
    return (mv_point){mv_cells_x(cells, spot.column), (float)(spot.row * MV_CELL + 8)};
}

static void explain(const void *scratch, const void *memory, mv_route *route)
{
    (void)memory;
    const workspace *w = scratch;
    route->conduct = w->conduct;
    route->has_goal = true;
    route->goal = middle_of(&w->cells, w->goal);
    route->path_length = w->path.length;
    for (int i = 0; i < w->path.length; i++)
        route->path[i] = middle_of(&w->cells, w->path.spots[i]);
}

static const mv_vocabulary vocabulary = {
    .condition_count = CONDITIONS,
    .conditions = conditions,
    .action_count = MV_V2_ACTIONS,
    .actions = actions,
    .default_action = MV_V2_PROGRESS,
    .hand_coded = "size ul ur ll lr bricks powerups | action\n"
                  "  1   -  -  0  0    -       1    | powerup\n"
                  "  1   -  -  0  0    1       -    | powerup\n"
                  "  0   -  -  0  0    -       1    | powerup\n"
                  "  -   -  -  -  -    -       -    | progress\n",
    .memory_size = sizeof(mv_steering),
    .workspace_size = sizeof(workspace),
    .senses_alone = true,
    .sense = sense,
    .act = act,
    .explain = explain,
};

const mv_encoding mv_v2_encoding = {
    .name = "v2",
    .version = 1,
    .columns = CONDITIONS + 1,
    .operations = &mv_rule_set_operations,
    .vocabulary = &vocabulary,
    .rule_format = &mv_rule_set_format,
};
