/* The commonest moves, through the open air or onto a floor, without the probes of collision.h.
 *
 * If a body is 8 pixels wide and moves less than a cell sideways, all those probes fall in the two
 * columns where it ends. So their masks show at once whether a probe would meet a wall, a ceiling
 * or a coin. */
#ifndef MV_GAME_GLIDE_H
#define MV_GAME_GLIDE_H

#include "game/collision.h"

enum { MV_LONGEST_GLIDE_X = 2 * MV_LONGEST_PART - 1, MV_LONGEST_GLIDE_Y = 3 * MV_LONGEST_PART };

typedef enum mv_glide_end {
    MV_NO_GLIDE, /* something is in the way, and nothing has been done */
    MV_ALOFT,
    MV_LANDED,
} mv_glide_end;

/* The rows from that of a height down, or from the top if it is above the grid. */
MV_INLINE unsigned mv_rows_from(float y)
{
    return ~0U << mv_max(mv_cell_of(y), 0);
}

/* Moves the body as mv_move_sideways() and then mv_move_vertically() would, and rounds as they do.
 * It must not be wary. */
MV_INLINE mv_glide_end mv_glide(mv_collider s, float dx, bool stood)
{
    enum { HALF_WIDTH = 4 };
    mv_body *body = s.body;
    const float first_dx = mv_next_part(dx), x = body->x + first_dx + (dx - first_dx);
    const float y = body->y, dy = body->vy;
    const int left = mv_cell_of(x - HALF_WIDTH), right = mv_cell_of(x + HALF_WIDTH);
    const unsigned row = (unsigned)mv_cell_of(y);
    if (MV_RARELY(fabsf(dx) > MV_LONGEST_GLIDE_X || left < s.terrain.first ||
                  right > s.terrain.last || row - 1 >= MV_ROWS - 1))
        return MV_NO_GLIDE;
    const mv_column *a = &s.terrain.columns[left - s.terrain.first],
                    *b = &s.terrain.columns[right - s.terrain.first];
    const unsigned coins = mv_coins_for(s, a) | mv_coins_for(s, b);
    const unsigned stops = a->solid | b->solid | coins, floor = a->floor | b->floor;
    const unsigned feet = 1U << row, below = -2 * feet;

    if (stood && dy > 0 && (floor & 2 * feet)) {
        if (((stops & ~below) | (coins & 2 * feet)) & mv_rows_from(y - s.height))
            return MV_NO_GLIDE;
        body->x = x;
        return MV_LANDED;
    }
    const float first = mv_next_part(dy), second = mv_next_part(dy - first);
    const float end = y + first + second + (dy - first - second);
    if (MV_RARELY(fabsf(dy) > MV_LONGEST_GLIDE_Y) ||
        (stops & ~below & mv_rows_from((end < y ? end : y) - s.height)))
        return MV_NO_GLIDE;
    const unsigned met = dy > 0 ? (floor | coins) & ((2U << mv_cell_of(end + 1)) - feet) : 0;
    if (met & (feet | coins))
        return MV_NO_GLIDE;
    body->x = x;
    body->y = met ? (float)(__builtin_ctz(met) * MV_CELL - 1) : end;
    return met ? MV_LANDED : MV_ALOFT;
}

#endif
