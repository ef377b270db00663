#include "planner/target.h"

#include <math.h>

mv_target mv_target_onward(const mv_map *map, float x)
{
    const int edge = mv_min(map->seen_to, mv_cell_of(x) + MV_VIEW_REACH + 1);
    const int column = mv_map_bank(map, edge, 1);
    return (mv_target){(float)(column * MV_CELL + (column > edge ? 0 : 8)), INFINITY, -INFINITY,
                       INFINITY};
}

/* A flight at his best, with nothing in the way. */
typedef struct flight {
    float y, vx, vy;
    int jump;
} flight;

static flight flight_of(const mv_mario *mario, int direction)
{
    return (flight){mario->body.y, mario->body.vx * (float)direction, mario->body.vy, mario->jump};
}

static float speed_up(flight *f)
{
    return f->vx += 1.2F;
}

static void fly_on(flight *f)
{
    if (f->jump != 0)
        f->vy = (float)f->jump * (f->jump > 0 ? -1.9F : 2);
    f->y += f->vy;
    f->vx *= 0.89F;
    f->vy = f->vy * 0.85F + 3;
    f->jump += (f->jump < 0) - (f->jump > 0);
}

static bool can_reach_bank(const mv_map *map, const mv_mario *mario, int direction)
{
    const int bank = mv_map_bank(map, mv_cell_of(mario->body.x), direction);
    const float top = (float)(mv_map_surface(map, bank) * MV_CELL);
    float way =
        ((float)(bank * MV_CELL + 8) - mario->body.x) * (float)direction - 8 - MV_MARIO_HALF_WIDTH;
    for (flight f = flight_of(mario, direction); f.y < top || f.vy < 0; fly_on(&f)) {
        way -= speed_up(&f);
        if (way <= 0 && f.y < top)
            return true;
    }
    return false;
}

static bool can_reach_foothold(const mv_map *map, const mv_mario *mario, int direction)
{
    float x = mario->body.x + (float)(direction * MV_MARIO_HALF_WIDTH);
    unsigned passed = mv_map_footholds(map, mv_cell_of(mario->body.x));
    for (flight f = flight_of(mario, direction); f.y < MV_ROWS * MV_CELL; fly_on(&f)) {
        x += speed_up(&f) * (float)direction;
        passed |= mv_map_footholds(map, mv_cell_of(x));
        if (passed >> (f.y < 0 ? 0 : mv_cell_of(f.y) + 1))
            return true;
    }
    return false;
}

bool mv_is_falling_short(const mv_map *map, const mv_mario *mario)
{
    if (map->is_drawn)
        return !mario->on_ground && !can_reach_foothold(map, mario, 1) &&
               !can_reach_foothold(map, mario, -1);
    return !mario->on_ground && mv_map_is_pit(map, mv_cell_of(mario->body.x)) &&
           !can_reach_bank(map, mario, 1) && !can_reach_bank(map, mario, -1);
}
