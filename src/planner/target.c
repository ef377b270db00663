#include "planner/target.h"

#include <math.h>

mv_target mv_target_onward(const mv_map *map, float x)
{
    const int edge = mv_min(map->seen_to, mv_cell_of(x) + MV_VIEW_REACH + 1);
    const int column = mv_map_bank(map, edge, 1);
    return (mv_target){(float)(column * MV_CELL + (column > edge ? 0 : 8)), INFINITY, -INFINITY,
                       INFINITY};
}

/* At his best, with nothing in the way. */
static bool can_reach_bank(const mv_map *map, const mv_mario *mario, int direction)
{
    const int bank = mv_map_bank(map, mv_cell_of(mario->body.x), direction);
    const float top = (float)(mv_map_surface(map, bank) * MV_CELL);
    float way =
        ((float)(bank * MV_CELL + 8) - mario->body.x) * (float)direction - 8 - MV_MARIO_HALF_WIDTH;
    float vx = mario->body.vx * (float)direction, y = mario->body.y, vy = mario->body.vy;
    for (int jump = mario->jump; y < top || vy < 0; jump += (jump < 0) - (jump > 0)) {
        vx += 1.2F;
        way -= vx;
        if (way <= 0 && y < top)
            return true;
        if (jump != 0)
            vy = (float)jump * (jump > 0 ? -1.9F : 2);
        y += vy;
        vx *= 0.89F;
        vy = vy * 0.85F + 3;
    }
    return false;
}

bool mv_is_falling_short(const mv_map *map, const mv_mario *mario)
{
    return !mario->on_ground && mv_map_is_pit(map, mv_cell_of(mario->body.x)) &&
           !can_reach_bank(map, mario, 1) && !can_reach_bank(map, mario, -1);
}
