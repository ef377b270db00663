/* Moving a body through the tiles, one axis at a time. */
#ifndef MV_GAME_SWEEP_H
#define MV_GAME_SWEEP_H

#include <math.h>
#include <string.h>

#include "game/block.h"

typedef enum mv_manner {
    MV_PLAIN,
    MV_WARY,       /* treats the edge of its floor as a wall */
    MV_BATTERING,  /* bumps what blocks it sideways */
    MV_AS_MARIO,   /* takes coins, bumps with his head, slides on walls */
    MV_REHEARSING, /* moves as Mario does, but leaves the terrain as it is */
} mv_manner;

typedef struct mv_sweeper {
    mv_step *step;
    mv_body *body;
    float half_width, height;
    mv_manner manner;
    mv_mario *mario; /* whose body it is, for the last two manners */
} mv_sweeper;

enum { MV_LONGEST_PART = 8 };

typedef enum mv_heading { MV_SIDEWAYS, MV_UP, MV_DOWN, MV_DOWN_TO_LEDGES } mv_heading;

/* Whether the cell (x, row) blocks, after whatever the body does to it. */
MV_INLINE bool mv_probe(mv_sweeper s, int x, int row, mv_heading heading)
{
    const mv_column *column = mv_terrain_column(s.step->terrain, x);
    const unsigned bit = mv_row_bit(row);
    const unsigned blocking = heading == MV_DOWN_TO_LEDGES ? column->floor : column->solid;
    const unsigned coins = s.manner == MV_AS_MARIO ? column->coins : 0;
    if (!((blocking | coins) & bit) || (row == mv_cell_of(s.body->y) && x == mv_cell_of(s.body->x)))
        return false;

    if (coins & bit) {
        mv_coin_collect(s.step, x, row);
        return false;
    }
    if (s.manner == MV_AS_MARIO && heading == MV_UP)
        mv_block_bump(s.step, x, row, s.mario->mode != MV_SMALL);
    if (s.manner == MV_BATTERING && heading == MV_SIDEWAYS)
        mv_block_bump(s.step, x, row, true);
    return true;
}

/* Each of these three moves the body by one part of a sweep, or stops it and returns true. */

MV_INLINE bool mv_part_sideways(mv_sweeper s, float part)
{
    mv_body *body = s.body;
    const float w = s.half_width;
    const int x = mv_cell_of(body->x + part + copysignf(w, part));
    int walls = mv_probe(s, x, mv_cell_of(body->y - s.height), MV_SIDEWAYS);
    walls += mv_probe(s, x, mv_cell_of(body->y - s.height / 2), MV_SIDEWAYS);
    walls += mv_probe(s, x, mv_cell_of(body->y), MV_SIDEWAYS);
    if (s.mario)
        s.mario->sliding = walls == 3;

    const bool brink = s.manner == MV_WARY && !(mv_terrain_column(s.step->terrain, x)->floor &
                                                mv_row_bit((int)(body->y / MV_CELL + 1)));
    if (!walls && !brink) {
        body->x += part;
        return false;
    }
    if (part > 0)
        body->x = (float)((int)((body->x + w) / MV_CELL + 1) * MV_CELL) - w - 1;
    else
        body->x = (float)(mv_cell_of(body->x - w) * MV_CELL) + w;
    body->vx = 0;
    return true;
}

MV_INLINE bool mv_part_up(mv_sweeper s, float part)
{
    mv_body *body = s.body;
    const int row = mv_cell_of(body->y + part - s.height);
    if (!mv_probe(s, mv_cell_of(body->x), row, MV_UP) &&
        !mv_probe(s, mv_cell_of(body->x - s.half_width), row, MV_UP) &&
        !mv_probe(s, mv_cell_of(body->x + s.half_width), row, MV_UP)) {
        body->y += part;
        return false;
    }
    body->y = (float)(mv_cell_of(body->y - s.height) * MV_CELL) + s.height;
    body->vy = 0;
    if (s.mario)
        s.mario->jump = 0;
    return true;
}

MV_INLINE bool mv_part_down(mv_sweeper s, float part)
{
    mv_body *body = s.body;
    const int left = mv_cell_of(body->x - s.half_width), right = mv_cell_of(body->x + s.half_width);
    const int feet = mv_cell_of(body->y + part), under = mv_cell_of(body->y + part + 1);
    if (!mv_probe(s, left, feet, MV_DOWN) && !mv_probe(s, right, feet, MV_DOWN) &&
        !mv_probe(s, left, under, MV_DOWN_TO_LEDGES) &&
        !mv_probe(s, right, under, MV_DOWN_TO_LEDGES)) {
        body->y += part;
        return false;
    }
    const float y = s.mario ? body->y - 1 : body->y;
    body->y = (float)((int)(y / MV_CELL + 1) * MV_CELL - 1);
    return true;
}

/* Moves in parts, short enough to miss no tile, until one is blocked. Returns whether one was. */
MV_INLINE bool mv_sweep(mv_sweeper s, float distance, mv_heading heading)
{
    while (distance != 0) {
        const float part =
            fabsf(distance) > MV_LONGEST_PART ? copysignf(MV_LONGEST_PART, distance) : distance;
        if (heading == MV_SIDEWAYS ? mv_part_sideways(s, part)
            : heading == MV_UP     ? mv_part_up(s, part)
                                   : mv_part_down(s, part))
            return true;
        distance -= part;
    }
    return false;
}

/* Returns whether the body was blocked. */
MV_INLINE bool mv_sweep_sideways(mv_sweeper s, float distance)
{
    return mv_sweep(s, distance, MV_SIDEWAYS);
}

/* Returns whether the body landed. */
MV_INLINE bool mv_sweep_vertically(mv_sweeper s, float distance)
{
    if (distance >= 0)
        return mv_sweep(s, distance, MV_DOWN);
    mv_sweep(s, distance, MV_UP);
    return false;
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
