/* Moving a body of edition 2019 through the tiles, one axis at a time. */
#ifndef MV_GAME_FRAMEWORK_SWEEP_H
#define MV_GAME_FRAMEWORK_SWEEP_H

#include "game/collision.h"
#include "game/framework/parts.h"

typedef struct mv_fw_body {
    mv_fw_step *step;
    mv_body *body;
    float half_width, height;
    mv_manner manner;
} mv_fw_body;

typedef enum mv_fw_heading { MV_FW_SIDEWAYS, MV_FW_UP, MV_FW_DOWN, MV_FW_TO_LEDGES } mv_fw_heading;

/* Whether the point blocks the body, which may take or bump what is there. */
MV_INLINE bool mv_fw_probe(mv_fw_body b, float point_x, float point_y, mv_fw_heading way)
{
    const int x = mv_cell_of(point_x), row = mv_cell_of(point_y);
    const mv_tall_column *column = mv_tall_column_at(b.step->terrain, x);
    const uint32_t blocking = way == MV_FW_UP          ? column->solid | column->hidden
                              : way == MV_FW_TO_LEDGES ? column->floor
                                                       : column->solid;
    const uint32_t coins = b.manner == MV_AS_MARIO ? column->coins : 0;
    if (!((blocking | coins) & mv_tall_bit(row)) ||
        (row == mv_cell_of(b.body->y) && x == mv_cell_of(b.body->x)))
        return false;
    if (coins & mv_tall_bit(row)) {
        mv_fw_collect_coin(b.step, x, row);
        return false;
    }
    if (b.manner == MV_AS_MARIO && way == MV_FW_UP)
        mv_fw_bump(b.step, x, row, b.step->state->mario.mode != MV_SMALL);
    if (b.manner == MV_BATTERING && way == MV_FW_SIDEWAYS)
        mv_fw_bump(b.step, x, row, true);
    return true;
}

MV_INLINE bool mv_fw_probe_up(mv_fw_body b, float y)
{
    const float x = b.body->x;
    return mv_fw_probe(b, x, y, MV_FW_UP) || mv_fw_probe(b, x - b.half_width, y, MV_FW_UP) ||
           mv_fw_probe(b, x + b.half_width, y, MV_FW_UP);
}

MV_INLINE bool mv_fw_probe_down(mv_fw_body b, float y)
{
    const float left = b.body->x - b.half_width, right = b.body->x + b.half_width;
    return mv_fw_probe(b, left, y, MV_FW_DOWN) || mv_fw_probe(b, right, y, MV_FW_DOWN) ||
           mv_fw_probe(b, left, y + 1, MV_FW_TO_LEDGES) ||
           mv_fw_probe(b, right, y + 1, MV_FW_TO_LEDGES);
}

MV_INLINE bool mv_fw_probe_sideways(mv_fw_body b, float x)
{
    const float y = b.body->y;
    int walls = mv_fw_probe(b, x, y - b.height, MV_FW_SIDEWAYS);
    walls += mv_fw_probe(b, x, y - b.height / 2, MV_FW_SIDEWAYS);
    walls += mv_fw_probe(b, x, y, MV_FW_SIDEWAYS);
    return walls > 0 ||
           (b.manner == MV_WARY && !(mv_tall_column_at(b.step->terrain, mv_cell_of(x))->floor &
                                     mv_tall_bit((int)(y / MV_CELL + 1))));
}

/* Returns whether the body was blocked. */
MV_INLINE bool mv_fw_sweep_sideways(mv_fw_body b, float distance)
{
    mv_body *body = b.body;
    const float w = b.half_width, toe = copysignf(w, distance);
    while (distance != 0) {
        const float part = mv_next_part(distance);
        if (mv_fw_probe_sideways(b, body->x + part + toe)) {
            body->x = part > 0 ? (float)((int)((body->x + w) / MV_CELL + 1) * MV_CELL) - w - 1
                               : (float)(mv_cell_of(body->x - w) * MV_CELL) + w;
            body->vx = 0;
            return true;
        }
        body->x += part;
        distance -= part;
    }
    return false;
}

/* Returns whether the body landed. */
MV_INLINE bool mv_fw_sweep_vertically(mv_fw_body b, float distance)
{
    mv_body *body = b.body;
    while (distance != 0) {
        const float part = mv_next_part(distance);
        if (part < 0 && mv_fw_probe_up(b, body->y + part - b.height)) {
            body->y = (float)(mv_cell_of(body->y - b.height) * MV_CELL) + b.height;
            body->vy = 0;
            if (b.manner == MV_AS_MARIO)
                b.step->state->mario.jump = 0;
            return false;
        }
        if (part > 0 && mv_fw_probe_down(b, body->y + part)) {
            const float y = b.manner == MV_AS_MARIO ? body->y - 1 : body->y;
            body->y = (float)((int)(y / MV_CELL + 1) * MV_CELL - 1);
            return true;
        }
        body->y += part;
        distance -= part;
    }
    return false;
}

#endif
