#include "planner/v2/steering.h"

#include <math.h>
#include <stdlib.h>

#include "planner/v2/flight.h"

enum {
    LONG_JUMP = 5, /* in cells, as are the next three */
    RUN_UP = 4,
    SHOOTING_RANGE = 4,
    STOMPING_RANGE = 3,
    BRAKING_STEPS = 3,
    WALKING_PACE = 6, /* pixels a step */
};

/* The start of a path, for as long as it keeps to one direction. */
typedef struct stretch {
    int direction;
    mv_spot end;
    mv_spot crest; /* the first top that is above Mario, within a long jump */
    bool has_pit;
} stretch;

static mv_keys key_for(int direction)
{
    return direction > 0 ? MV_KEY_RIGHT : direction < 0 ? MV_KEY_LEFT : 0;
}

static int sign_of(float value)
{
    return (value > 0) - (value < 0);
}

void mv_steering_feel(mv_steering *steering, const mv_cells *cells)
{
    const mv_seen_mario *mario = &cells->mario;
    steering->pace = steering->started ? mario->x - steering->x : 0;
    steering->drop = steering->started ? mario->y - steering->y : 0;
    steering->x = mario->x;
    steering->y = mario->y;
    steering->facing = (int8_t)(steering->started ? steering->facing : 1);
    steering->started = true;
    if (mario->on_ground) {
        steering->leap = 0;
        steering->wall_jumped = false;
    }
}

mv_keys mv_steering_press(mv_steering *steering, mv_keys keys)
{
    if (keys & (MV_KEY_LEFT | MV_KEY_RIGHT))
        steering->facing = keys & MV_KEY_RIGHT ? 1 : -1;
    steering->jump_held =
        (uint8_t)(keys & MV_KEY_JUMP ? mv_min(steering->jump_held + 1, MV_FULL_THRUST) : 0);
    steering->keys = (uint8_t)keys;
    return keys;
}

/* The top of the pit's wall on one side; the view's edge if there is none. */
static mv_spot wall_top(const mv_cells *cells, int side)
{
    int column = cells->here.column;
    while (column > 0 && column < MV_VIEW_SIZE - 1 && mv_cells_is_pit(cells, column))
        column += side;
    const unsigned footholds = cells->footholds[column];
    return (mv_spot){column, footholds ? 31 - __builtin_clz(footholds) : MV_ROWS - 1};
}

bool mv_steering_escape_pit(mv_steering *steering, const mv_cells *cells, mv_keys *keys,
                            mv_spot *goal)
{
    if (cells->mario.on_ground || !mv_cells_is_pit(cells, cells->here.column))
        return false;
    const mv_spot left = wall_top(cells, -1), right = wall_top(cells, 1);
    const float x = cells->mario.x + BRAKING_STEPS * steering->pace;
    const int nearer =
        x - mv_cells_x(cells, left.column) < mv_cells_x(cells, right.column) - x ? -1 : 1;
    if (cells->mario.may_jump) {
        steering->wall_jumped = true;
        steering->leap = (int8_t)-steering->facing;
        *keys = key_for(steering->leap) | MV_KEY_JUMP | MV_KEY_SPEED;
    } else if (steering->wall_jumped) {
        *keys = key_for(steering->leap) | MV_KEY_SPEED;
    } else if (steering->drop > 0 &&
               cells->mario.y > mv_row_y((steering->leap < 0 ? left : right).row) &&
               cells->mario.y > mv_row_y((nearer < 0 ? left : right).row)) {
        *keys = key_for(nearer) | MV_KEY_SPEED;
    } else {
        return false;
    }
    *goal = *keys & MV_KEY_LEFT ? left : right;
    return true;
}

static stretch stretch_of(const mv_cells *cells, const mv_path *path)
{
    const mv_spot here = cells->here;
    stretch s = {.end = here, .crest = here};
    bool crested = false;
    for (int i = 0; i < path->length; i++) {
        const mv_spot spot = path->spots[i];
        const int sideways = spot.column - s.end.column;
        if (sideways && s.direction == -sideways)
            break;
        s.direction = sideways ? sideways : s.direction;
        s.end = spot;
        s.has_pit |= mv_cells_is_pit(cells, spot.column);
        /* A path climbs at the brink for the far side's sake, but that jump is timed by the pit. */
        if (sideways && !crested && s.has_pit)
            s.crest = here;
        crested |= sideways && s.crest.row < here.row;
        if (!crested && !s.has_pit && spot.row < s.crest.row &&
            abs(spot.column - here.column) <= LONG_JUMP)
            s.crest = spot;
    }
    return s;
}

static mv_keys steer_to(const mv_steering *steering, float x)
{
    const float miss = x - (steering->x + BRAKING_STEPS * steering->pace);
    if (fabsf(miss) < 3)
        return 0;
    return key_for(sign_of(miss)) | (fabsf(miss) > 8 ? MV_KEY_SPEED : 0);
}

/* The key has to be let go before it makes another jump. */
static mv_keys jump_key(const mv_steering *steering, const mv_cells *cells)
{
    const bool rising = !cells->mario.on_ground && steering->jump_held > 0 && steering->drop < 0;
    return rising || (cells->mario.may_jump && cells->mario.on_ground) ? MV_KEY_JUMP : 0;
}

/* Backs off from a pit, once, if a jump at the pace that he could reach would fall short. */
static void consider_run_up(mv_steering *steering, const mv_cells *cells, int direction)
{
    mv_spot start = cells->here;
    start.column += direction * !mv_cells_is_pit(cells, start.column + direction);
    const int brink = cells->first_column + start.column;
    if (!mv_cells_is_pit(cells, start.column + direction) || steering->run_up_for == brink ||
        !mv_cells_have(cells->footholds, start))
        return;
    const float edge = mv_cells_x(cells, start.column) + 8.0F * (float)direction;
    if (fabsf(steering->pace) > WALKING_PACE ||
        mv_flight_from_edge(cells, steering->pace, edge, direction).clears)
        return;
    for (int i = 0; i < RUN_UP &&
                    mv_cells_have(cells->footholds, (mv_spot){start.column - direction, start.row});
         i++)
        start.column -= direction;
    steering->run_up_for = (int16_t)brink;
    steering->run_up_x = mv_cells_x(cells, start.column);
}

static mv_keys run_toward_pit(mv_steering *steering, const mv_cells *cells, int direction,
                              mv_keys keys)
{
    consider_run_up(steering, cells, direction);
    const float heel =
        steering->x + steering->pace + (float)direction * (1.2F - MV_MARIO_HALF_WIDTH);
    const int next = mv_cells_column_at(cells, heel);
    if (cells->floor[next] >> (cells->here.row + 1) & 1)
        return keys;
    /* This is his last step on this floor. */
    if (!mv_cells_is_pit(cells, next) &&
        (mv_flight_of(cells, steering->pace, 0, 0, direction).is_safe ||
         !mv_flight_of(cells, steering->pace, 0, MV_FULL_THRUST, direction).is_safe))
        return keys;
    steering->leap = (int8_t)direction;
    return key_for(direction) | MV_KEY_SPEED | jump_key(steering, cells);
}

static mv_keys fly_toward_pit(const mv_steering *steering, const mv_cells *cells, int direction,
                              mv_keys keys)
{
    const mv_keys onward = key_for(direction) | MV_KEY_SPEED;
    const int thrust = jump_key(steering, cells) ? MV_FULL_THRUST - steering->jump_held : 0;
    const bool lifted = steering->leap || (keys & MV_KEY_JUMP);
    const mv_flight flight =
        mv_flight_of(cells, steering->pace, steering->drop, lifted ? thrust : 0, direction);
    const mv_keys jump = lifted ? jump_key(steering, cells) : 0;
    if (flight.is_safe)
        return steering->leap ? onward | jump : keys;
    if (thrust > 0 &&
        mv_flight_of(cells, steering->pace, steering->drop, lifted ? 0 : thrust, direction)
            .is_safe &&
        !(keys & MV_KEY_JUMP))
        return onward | (jump ^ MV_KEY_JUMP);
    return jump | (flight.has_refuge ? steer_to(steering, flight.refuge) : onward);
}

/* Whether the crest is on top of something that he could pass under, and hit his head on. */
static bool is_overhang(const mv_cells *cells, const stretch *s)
{
    const unsigned beyond =
        cells->solid[mv_clamp(s->crest.column + s->direction, 0, MV_VIEW_SIZE - 1)];
    return (beyond >> (s->crest.row + 1) & 3) == 1 && s->crest.row + 2 < cells->here.row;
}

static mv_keys travel(mv_steering *steering, const mv_cells *cells, const mv_path *path)
{
    const stretch s = stretch_of(cells, path);
    mv_keys keys = steer_to(steering, mv_cells_x(cells, s.end.column));

    /* The higher the crest and the faster he runs, the sooner he must jump. */
    const int rise = cells->here.row - s.crest.row;
    const float gap = (mv_cells_x(cells, s.crest.column) - steering->x) * (float)s.direction;
    const float lead = fabsf(steering->pace) * (float)(rise + 1) + 4;
    if (rise > 0 && is_overhang(cells, &s)) {
        const float x = mv_cells_x(cells, s.crest.column);
        const bool lined_up = fabsf(x - steering->x) < 4 && fabsf(steering->pace) < 2;
        keys = steer_to(steering, x) |
               (lined_up || !cells->mario.on_ground ? jump_key(steering, cells) : 0);
    } else if (rise > 0 && (gap < lead || !cells->mario.on_ground)) {
        keys |= jump_key(steering, cells);
    }

    if (s.has_pit && s.direction)
        keys = cells->mario.on_ground ? run_toward_pit(steering, cells, s.direction, keys)
                                      : fly_toward_pit(steering, cells, s.direction, keys);
    if (steering->run_up_x > 0 && s.has_pit &&
        (steering->x + BRAKING_STEPS * steering->pace - steering->run_up_x) * (float)s.direction >
            4)
        return steer_to(steering, steering->run_up_x);
    steering->run_up_x = 0;
    return keys;
}

/* Faces the target and keeps his distance. Returns 0 while it is out of range. */
static int side_in_range(const mv_cells *cells, mv_spot target, int range)
{
    const int dx = target.column - cells->here.column, dy = target.row - cells->here.row;
    if (abs(dx) > range || abs(dy) > range || mv_cells_is_pit(cells, cells->here.column))
        return 0;
    return mv_cells_x(cells, target.column) < cells->mario.x ? -1 : 1;
}

static mv_keys shoot(mv_steering *steering, const mv_cells *cells, mv_spot target, int side)
{
    const float pace = steering->pace * (float)side;
    mv_keys keys = pace > 3                                ? key_for(-side)
                   : steering->facing != side || pace < -1 ? key_for(side)
                                                           : 0;
    /* A fireball leaves from his shoulder, and falls. */
    const bool above = target.row < cells->here.row;
    if (above)
        keys |= jump_key(steering, cells);
    return keys | (cells->mario.may_shoot && (!above || steering->drop > 0) ? MV_KEY_SPEED : 0);
}

/* The prey walks toward him as he rises. Speed is held to catch a koopa's shell. */
static mv_keys stomp(const mv_steering *steering, const mv_cells *cells, const mv_goal *goal,
                     int side)
{
    const float lead = steering->drop > 0 ? 0 : (float)(MV_CELL * side);
    const bool high_enough = cells->here.row <= goal->spot.row - 2;
    return steer_to(steering, goal->prey_x - lead) | MV_KEY_SPEED |
           (high_enough ? 0 : jump_key(steering, cells));
}

mv_keys mv_steering_follow(mv_steering *steering, const mv_cells *cells, const mv_goal *goal,
                           const mv_path *path)
{
    const float goal_x = mv_cells_x(cells, goal->spot.column);
    const int side =
        side_in_range(cells, goal->spot, goal->deed == MV_STOMP ? STOMPING_RANGE : SHOOTING_RANGE);
    if (goal->deed == MV_SHOOT && side)
        return shoot(steering, cells, goal->spot, side);
    if (goal->deed == MV_THROW && side && goal->spot.row == cells->here.row)
        return key_for(side) | (steering->facing == side ? 0 : MV_KEY_SPEED);
    if (goal->deed == MV_STOMP && side && goal->spot.row >= cells->here.row - 2)
        return stomp(steering, cells, goal, side);
    if (goal->deed == MV_BUMP && fabsf(goal_x - steering->x - 2 * steering->pace) < 7 &&
        goal->spot.column == cells->here.column && cells->here.row <= goal->spot.row &&
        path->length < LONG_JUMP)
        return steer_to(steering, goal_x) | jump_key(steering, cells);

    const bool needs_hands = goal->deed == MV_FETCH || cells->mario.carrying;
    return travel(steering, cells, path) | (needs_hands ? MV_KEY_SPEED : 0);
}
