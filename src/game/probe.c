#include "game/probe.h"

#include "game/block.h"

typedef enum heading { SIDEWAYS, UP, DOWN, DOWN_TO_LEDGES } heading;

/* Whether the cell blocks a body that is at `body_x`, after whatever the body does to it. */
static bool probe(const mv_collider *s, float body_x, int x, int row, heading way)
{
    if (row == mv_cell_of(s->body->y) && x == mv_cell_of(body_x))
        return false;
    const mv_column *column = mv_terrain_column(s->terrain, x);
    const unsigned bit = mv_row_bit(row);
    if (s->manner == MV_AS_MARIO && (column->coins & bit))
        mv_coin_collect(s->step, x, row);
    if (!((way == DOWN_TO_LEDGES ? column->floor : column->solid) & bit))
        return false;

    if (s->manner == MV_AS_MARIO && way == UP)
        mv_block_bump(s->step, x, row, s->mario->mode != MV_SMALL);
    if (s->manner == MV_BATTERING && way == SIDEWAYS)
        mv_block_bump(s->step, x, row, true);
    return true;
}

MV_APART mv_wall mv_probe_sideways(mv_collider s, float x, int ahead)
{
    const float y = s.body->y;
    int walls = probe(&s, x, ahead, mv_cell_of(y - s.height), SIDEWAYS);
    walls += probe(&s, x, ahead, mv_cell_of(y - s.height / 2), SIDEWAYS);
    walls += probe(&s, x, ahead, mv_cell_of(y), SIDEWAYS);
    return walls == 3 ? MV_SHEER_WALL : walls > 0 ? MV_LOW_WALL : MV_NO_WALL;
}

MV_APART bool mv_probe_up(mv_collider s, int row)
{
    const float x = s.body->x;
    return probe(&s, x, mv_cell_of(x), row, UP) ||
           probe(&s, x, mv_cell_of(x - s.half_width), row, UP) ||
           probe(&s, x, mv_cell_of(x + s.half_width), row, UP);
}

MV_APART bool mv_probe_down(mv_collider s, int feet, int under)
{
    const float x = s.body->x;
    const int left = mv_cell_of(x - s.half_width), right = mv_cell_of(x + s.half_width);
    return probe(&s, x, left, feet, DOWN) || probe(&s, x, right, feet, DOWN) ||
           probe(&s, x, left, under, DOWN_TO_LEDGES) || probe(&s, x, right, under, DOWN_TO_LEDGES);
}
