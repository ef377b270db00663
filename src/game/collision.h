/* Moving a body through the tiles, one axis at a time. */
#ifndef MV_GAME_COLLISION_H
#define MV_GAME_COLLISION_H

#include <math.h>
#include <string.h>

#include "game/probe.h"

enum { MV_LONGEST_PART = 8 };

/* A move is made in parts, short enough to miss no tile. Each part probes a few cells. The columns'
 * masks answer for all of them at once; only where a probe has an effect, or may fall in the body's
 * own cell, are they made one by one. */
MV_INLINE float mv_next_part(float distance)
{
    return mv_clamp_float(distance, -MV_LONGEST_PART, MV_LONGEST_PART);
}

MV_INLINE unsigned mv_coins_for(mv_collider s, const mv_column *column)
{
    return s.manner == MV_AS_MARIO ? column->coins : 0;
}

/* Returns whether the body was blocked. */
MV_INLINE bool mv_move_sideways(mv_collider s, float distance)
{
    if (distance == 0)
        return false;
    mv_body *body = s.body;
    const float w = s.half_width, toe = copysignf(w, distance);
    const unsigned head = mv_row_bit(mv_cell_of(body->y - s.height));
    const unsigned feet = mv_row_bit(mv_cell_of(body->y));
    const unsigned rows = feet ? 2 * feet - (head | !head) : 0;
    float x = body->x;
    mv_wall wall;
    do {
        const float part = mv_next_part(distance);
        const int ahead = mv_cell_of(x + part + toe);
        const mv_column *column = mv_terrain_column(s.terrain, ahead);
        const unsigned solid = column->solid & rows;
        if ((mv_coins_for(s, column) & rows) ||
            (solid && (s.manner == MV_BATTERING || ahead == mv_cell_of(x))))
            wall = mv_probe_sideways(s, x, ahead);
        else
            wall = !solid ? MV_NO_WALL : solid == rows && head ? MV_SHEER_WALL : MV_LOW_WALL;
        if (s.manner == MV_WARY && !(column->floor & mv_row_bit((int)(body->y / MV_CELL + 1))))
            wall = MV_LOW_WALL;
        if (wall)
            break;
        x += part;
        distance -= part;
    } while (distance != 0);

    if (s.mario)
        s.mario->sliding = wall == MV_SHEER_WALL;
    if (wall) {
        x = distance > 0 ? (float)((int)((x + w) / MV_CELL + 1) * MV_CELL) - w - 1
                         : (float)(mv_cell_of(x - w) * MV_CELL) + w;
        body->vx = 0;
    }
    body->x = x;
    return wall;
}

MV_INLINE void mv_move_up(mv_collider s, const mv_column *left, const mv_column *right,
                          float distance)
{
    mv_body *body = s.body;
    do {
        const float part = mv_next_part(distance);
        const int row = mv_cell_of(body->y + part - s.height);
        const unsigned met =
            left->solid | right->solid | mv_coins_for(s, left) | mv_coins_for(s, right);
        if ((met & mv_row_bit(row)) && mv_probe_up(s, row)) {
            body->y = (float)(mv_cell_of(body->y - s.height) * MV_CELL) + s.height;
            body->vy = 0;
            if (s.mario)
                s.mario->jump = 0;
            return;
        }
        body->y += part;
        distance -= part;
    } while (distance != 0);
}

MV_INLINE bool mv_move_down(mv_collider s, const mv_column *left, const mv_column *right,
                            float distance)
{
    mv_body *body = s.body;
    const unsigned solid = left->solid | right->solid, floor = left->floor | right->floor;
    const unsigned coins = mv_coins_for(s, left) | mv_coins_for(s, right);
    do {
        const float part = mv_next_part(distance);
        const int feet = mv_cell_of(body->y + part), under = mv_cell_of(body->y + part + 1);
        const unsigned feet_bit = mv_row_bit(feet), under_bit = mv_row_bit(under);
        const bool held = (solid & feet_bit) | (floor & under_bit);
        if ((coins & (feet_bit | under_bit)) || (held && (floor & mv_row_bit(mv_cell_of(body->y))))
                ? mv_probe_down(s, feet, under)
                : held) {
            const float y = s.mario ? body->y - 1 : body->y;
            body->y = (float)((int)(y / MV_CELL + 1) * MV_CELL - 1);
            return true;
        }
        body->y += part;
        distance -= part;
    } while (distance != 0);
    return false;
}

/* Returns whether the body landed. `stood` says that it did so last time, and has not risen or sunk
 * since. */
MV_INLINE bool mv_move_vertically(mv_collider s, float distance, bool stood)
{
    const mv_column *left = mv_terrain_column(s.terrain, mv_cell_of(s.body->x - s.half_width));
    const mv_column *right = mv_terrain_column(s.terrain, mv_cell_of(s.body->x + s.half_width));
    if (distance < 0)
        mv_move_up(s, left, right, distance);
    if (distance <= 0)
        return false;
    /* By far the commonest case: its feet are one pixel above a floor, which still holds. */
    const unsigned row = (unsigned)mv_cell_of(s.body->y);
    if (stood && row < MV_ROWS && s.body->y > 0 && ((left->floor | right->floor) >> row & 2) &&
        !((mv_coins_for(s, left) | mv_coins_for(s, right)) >> row & 3))
        return true;
    return mv_move_down(s, left, right, distance);
}

/* vy x 0.85. A standing body's vy shrinks into the subnormals, which some processors multiply a
 * hundred times slower. Down there a float's bits are a plain integer, which rounds the same. */
MV_INLINE float mv_drag(float vy)
{
    uint32_t bits;
    memcpy(&bits, &vy, sizeof bits);
    if (bits >= 1U << 24)
        return vy * 0.85F;
    const double rounder = 0x1p52;
    bits = (uint32_t)((double)bits * (double)0.85F + rounder - rounder);
    memcpy(&vy, &bits, sizeof vy);
    return vy;
}

#endif
