#include "planner/v2/goals.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

#include "sensor/surroundings.h"

enum { HIGHEST_JUMP = 4, LONGEST_JUMP = 5, HUNTING_RADIUS = 6 };

// clang-format off
static const mv_penalties penalties[MV_V2_ACTIONS] = {
    [MV_V2_PROGRESS] = {.solid = 1000, .ledge = 500, .pit = 250, .mid_air = 5, .enemy = 50},
    [MV_V2_ATTACK]   = {.solid = 1000, .ledge = 500, .pit = 500, .mid_air = 5, .enemy = 5},
    [MV_V2_EVADE]    = {.solid = 1000, .ledge = 500, .pit = 500, .mid_air = 2, .enemy = 500},
    [MV_V2_POWERUP]  = {.solid = 1000, .ledge = 500, .pit = 250, .mid_air = 5, .enemy = 1000},
};
// clang-format on

static int top_row(unsigned rows)
{
    return __builtin_ctz(rows);
}

/* The lowest foothold in the last column, if it has one. */
static mv_goal progress(const mv_cells *cells)
{
    const mv_goal onward = {
        {MV_VIEW_SIZE - 1, cells->here.row}, MV_PASS, &penalties[MV_V2_PROGRESS]};
    const unsigned footholds = cells->footholds[onward.spot.column];
    if (!footholds)
        return onward;
    mv_goal goal = onward;
    goal.spot.row = 31 - __builtin_clz(footholds);
    return goal;
}

static int distance_of(mv_sighting actor)
{
    return abs(actor.dx) + abs(actor.dy);
}

static bool is_shell(int kind)
{
    return kind == MV_SHELL;
}

/* NULL if none is within the radius. */
static const mv_sighting *nearest(const mv_cells *cells, bool (*wanted)(int kind), int radius)
{
    const mv_sighting *best = NULL;
    for (const mv_sighting *a = cells->actors; a < cells->actors + cells->actor_count; a++)
        if (wanted(a->kind) && abs(a->dx) <= radius && abs(a->dy) <= radius &&
            !mv_cells_have(cells->over_pit, mv_cells_spot_of(cells, *a)) &&
            (!best || distance_of(*a) < distance_of(*best)))
            best = a;
    return best;
}

static mv_goal go_for(const mv_cells *cells, const mv_sighting *actor, mv_deed deed,
                      mv_v2_action action)
{
    return (mv_goal){mv_cells_spot_of(cells, *actor), deed, &penalties[action]};
}

static mv_goal stomp(const mv_cells *cells, const mv_observation *seen, const mv_sighting *prey)
{
    mv_goal goal = go_for(cells, prey, MV_STOMP, MV_V2_ATTACK);
    const float middle = goal.prey_x = mv_cells_x(cells, goal.spot.column);
    mv_position positions[MV_MAX_ACTORS];
    for (int i = mv_see_positions(seen, positions) - 1; i >= 0; i--)
        if ((int)positions[i].kind == prey->kind && fabsf(positions[i].x - middle) < MV_CELL)
            goal.prey_x = positions[i].x;
    return goal;
}

static mv_goal attack(const mv_cells *cells, const mv_observation *seen)
{
    const mv_sighting *enemy = nearest(cells, mv_kind_is_enemy, HUNTING_RADIUS);
    if (!enemy)
        return progress(cells);
    if (cells->mario.carrying)
        return go_for(cells, enemy, MV_THROW, MV_V2_ATTACK);
    if (cells->mario.mode == MV_FIRE && enemy->kind != MV_BULLET && !mv_kind_is_spiky(enemy->kind))
        return go_for(cells, enemy, MV_SHOOT, MV_V2_ATTACK);
    if (mv_kind_is_stompable(enemy->kind))
        return stomp(cells, seen, enemy);

    const mv_sighting *shell = nearest(cells, is_shell, HUNTING_RADIUS);
    if (shell)
        return go_for(cells, shell, MV_FETCH, MV_V2_ATTACK);
    const mv_sighting *koopa = nearest(cells, mv_kind_is_koopa, HUNTING_RADIUS);
    return koopa ? stomp(cells, seen, koopa) : progress(cells);
}

/* Height counts most, then room from the enemies, then a roof overhead, then being near. */
static int safety_of(const mv_cells *cells, mv_spot spot)
{
    int room = MV_ENEMY_RADIUS + 1;
    for (int i = 0; i < cells->actor_count; i++) {
        const mv_spot enemy = mv_cells_spot_of(cells, cells->actors[i]);
        if (mv_kind_is_enemy(cells->actors[i].kind))
            room = mv_min(room, mv_max(abs(enemy.column - spot.column), abs(enemy.row - spot.row)));
    }
    const bool sheltered = cells->solid[spot.column] >> mv_max(0, spot.row - HIGHEST_JUMP) &
                           ((1U << mv_min(spot.row, HIGHEST_JUMP)) - 1);
    return 8 * (room - spot.row) + 6 * sheltered - abs(spot.column - cells->here.column);
}

static mv_goal evade(const mv_cells *cells)
{
    /* Measured from the ground below him, so that the goal holds through a jump. */
    const unsigned below = cells->footholds[cells->here.column] & ~0U << cells->here.row;
    const int ground = below ? top_row(below) : cells->here.row;
    const unsigned within_reach = ~0U << mv_max(0, ground - HIGHEST_JUMP);

    mv_goal goal = progress(cells);
    int best = INT_MIN;
    for (int column = MV_VIEW_CENTRE + LONGEST_JUMP; column >= MV_VIEW_CENTRE - LONGEST_JUMP;
         column--) {
        for (unsigned rows = cells->footholds[column] & within_reach; rows; rows &= rows - 1) {
            const mv_spot spot = {column, top_row(rows)};
            const int safety = safety_of(cells, spot);
            if (safety > best) {
                best = safety;
                goal = (mv_goal){spot, MV_STAY, &penalties[MV_V2_EVADE]};
            }
        }
    }
    return goal;
}

static mv_goal powerup(const mv_cells *cells, const mv_observation *seen)
{
    const mv_sighting *item = nearest(cells, mv_kind_is_powerup, MV_LOOT_RADIUS);
    if (item) {
        mv_goal goal = go_for(cells, item, MV_STAY, MV_V2_POWERUP);
        /* One that is still sprouting is taken from on top of its block. */
        goal.spot.row -= goal.spot.row > 0 && mv_cells_have(cells->solid, goal.spot);
        return goal;
    }

    /* Question blocks hold a power-up four times as often as bricks do. */
    mv_goal goal = progress(cells);
    int best = INT_MAX;
    for (int dx = -MV_LOOT_RADIUS; dx <= MV_LOOT_RADIUS; dx++) {
        const int column = MV_VIEW_CENTRE + dx;
        for (uint32_t rows = mv_see_block_column(seen, dx); rows; rows &= rows - 1) {
            const int dy = top_row(rows) - MV_VIEW_CENTRE, row = mv_cell_of(cells->mario.y) + dy;
            const unsigned under = cells->footholds[column] & ~0U << (row + 1);
            const int cost =
                abs(dx) + (mv_see_scene(seen, dx, dy) == MV_SEEN_BRICK ? MV_VIEW_SIZE : 0);
            if (abs(dy) <= MV_LOOT_RADIUS && under && cost < best) {
                best = cost;
                goal = (mv_goal){{column, top_row(under)}, MV_BUMP, &penalties[MV_V2_POWERUP]};
            }
        }
    }
    return goal;
}

mv_goal mv_goal_choose(const mv_cells *cells, const mv_observation *seen, mv_v2_action action)
{
    switch (action) {
    case MV_V2_ATTACK:
        return attack(cells, seen);
    case MV_V2_EVADE:
        return evade(cells);
    case MV_V2_POWERUP:
        return powerup(cells, seen);
    default:
        return progress(cells);
    }
}
