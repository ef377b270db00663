#include "planner/v3/actions.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

#include "sensor/surroundings.h"

enum { RUN_UP = 6, CLIMBING_RADIUS = 7, HIGHEST_JUMP = 4, HUNTING_RANGE = 5 * MV_CELL };

int mv_v3_rise(mv_v3_action action)
{
    return action == MV_V3_LEAP ? -2 : action == MV_V3_SCOUT ? 2 : 0;
}

static mv_target round_point(float x, float y, float half_width, float half_height)
{
    return (mv_target){x - half_width, x + half_width, y - half_height, y + half_height};
}

static mv_target standing_in(int column, int row)
{
    mv_target target =
        round_point((float)(column * MV_CELL + 8), (float)(row * MV_CELL + 15), 8, 0);
    target.standing = true;
    return target;
}

/* Just above the nearest enemy that can be stomped. */
static void aim_at_prey(const mv_state *state, mv_v3_goal *goal)
{
    float nearest = HUNTING_RANGE;
    for (const mv_actor *a = state->actors; a < state->actors + state->actor_count; a++) {
        const float distance = a->body.x - state->mario.body.x;
        if (a->life != MV_ALIVE || a->kind >= MV_BULLET || a->winged || a->moves_stood == 0 ||
            distance < -MV_CELL || distance >= nearest)
            continue;
        nearest = distance;
        goal->target = round_point(a->body.x + 4.0F * (float)a->facing,
                                   a->body.y - (float)mv_kind_table[a->kind].height, 6, 6);
    }
}

static bool aim_at_powerup(const mv_world_model *model, const mv_observation *seen,
                           mv_v3_goal *goal)
{
    const mv_mario *mario = &model->state.mario;
    mv_sighting actors[MV_MAX_ACTORS];
    for (int i = mv_see_nearby(seen, MV_LOOT_RADIUS, actors) - 1; i >= 0; i--) {
        const int x = mv_cell_of(mario->body.x) + actors[i].dx;
        int row = mv_cell_of(mario->body.y) + actors[i].dy;
        if (!mv_kind_is_powerup(actors[i].kind) || mv_map_is_pit(&model->map, x))
            continue;
        row -= (mv_map_column(&model->map, x)->solid & mv_row_bit(row)) != 0; /* sprouting */
        goal->target = round_point((float)(x * MV_CELL + 8), (float)(row * MV_CELL + 15), 12, 8);
        return true;
    }
    return false;
}

bool mv_find_question_block(const mv_observation *seen, mv_cell *offset)
{
    int nearest = INT_MAX;
    for (int dx = -MV_LOOT_RADIUS; dx <= MV_LOOT_RADIUS; dx++) {
        for (uint32_t rows = mv_see_block_column(seen, dx); rows; rows &= rows - 1) {
            const int dy = __builtin_ctz(rows) - MV_VIEW_CENTRE;
            if (abs(dx) < nearest && abs(dy) <= MV_LOOT_RADIUS &&
                mv_see_scene(seen, dx, dy) == MV_SEEN_QUESTION_BLOCK) {
                nearest = abs(dx);
                *offset = (mv_cell){dx, dy};
            }
        }
    }
    return nearest != INT_MAX;
}

/* With his head against a question block. Bricks seldom hold a power-up, and are left alone. */
static void aim_at_block(const mv_mario *mario, const mv_observation *seen, mv_v3_goal *goal)
{
    mv_cell offset;
    if (!mv_find_question_block(seen, &offset))
        return;
    const int x = mv_cell_of(mario->body.x) + offset.x, row = mv_cell_of(mario->body.y) + offset.y;
    goal->target = round_point((float)(x * MV_CELL + 8),
                               (float)((row + 1) * MV_CELL) + mv_mario_height(mario), 7, 0);
}

/* As far back as a run-up needs, or as the ground behind him goes. */
static void aim_back(const mv_world_model *model, mv_v3_goal *goal)
{
    const mv_map *map = &model->map;
    const int here = mv_cell_of(model->state.mario.body.x);
    const int x = mv_map_bank(map, mv_max(1, here - RUN_UP), -1);
    goal->target =
        (mv_target){-INFINITY, (float)(x * MV_CELL + 15), -INFINITY, INFINITY, .standing = true};
    goal->binding = true;
}

/* The highest place near by, if it is higher than the ground below him; the furthest right of
 * equals. */
static void aim_up(const mv_world_model *model, mv_v3_goal *goal)
{
    const mv_mario *mario = &model->state.mario;
    const int here = mv_cell_of(mario->body.x),
              row = mv_clamp(mv_cell_of(mario->body.y), 0, MV_ROWS - 1);
    const unsigned below = mv_map_column(&model->map, here)->floor >> row;
    int highest = below ? row + __builtin_ctz(below) - 1 : MV_ROWS;
    const unsigned within_reach = ~0U << mv_max(1, highest - HIGHEST_JUMP);
    for (int x = here + CLIMBING_RADIUS; x >= mv_max(1, here - CLIMBING_RADIUS); x--) {
        const mv_column *column = mv_map_column(&model->map, x);
        const unsigned footholds =
            column->floor >> 1 & ~(column->solid | column->solid << 1) & within_reach;
        if (footholds && __builtin_ctz(footholds) < highest) {
            highest = __builtin_ctz(footholds);
            goal->target = standing_in(x, highest);
            goal->binding = true;
        }
    }
}

static bool is_over_pit(const mv_world_model *model)
{
    const mv_mario *mario = &model->state.mario;
    return !mario->on_ground && mv_map_is_pit(&model->map, mv_cell_of(mario->body.x));
}

mv_v3_goal mv_v3_goal_of(const mv_world_model *model, const mv_observation *seen,
                         mv_v3_action action)
{
    const mv_state *state = &model->state;
    mv_v3_goal goal = {mv_target_onward(&model->map, state->mario.body.x)};
    /* Over a pit there is only one thing to do. */
    if (is_over_pit(model))
        return goal;

    if (action == MV_V3_ATTACK && state->mario.mode == MV_FIRE)
        goal.shooting = true;
    else if (action == MV_V3_ATTACK)
        aim_at_prey(state, &goal);
    else if (action == MV_V3_POWERUP && !aim_at_powerup(model, seen, &goal))
        aim_at_block(&state->mario, seen, &goal);
    else if (action == MV_V3_BACKTRACK)
        aim_back(model, &goal);
    else if (action == MV_V3_CLIMB)
        aim_up(model, &goal);
    return goal;
}

mv_conduct mv_v3_conduct_of(const mv_world_model *model, mv_v3_action action,
                            const mv_v3_goal *goal)
{
    const bool asks_onward = action == MV_V3_PROGRESS || mv_v3_rise(action) != 0;
    if (asks_onward || goal->shooting || goal->target.right != INFINITY)
        return MV_AS_TOLD;
    return is_over_pit(model) ? MV_OVER_PIT : MV_NOTHING_TO_DO;
}
