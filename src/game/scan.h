/* The scan of the columns round the camera, which wakes spawn points and fires cannons. */
#ifndef MV_GAME_SCAN_H
#define MV_GAME_SCAN_H

#include "game/step.h"

enum { MV_SCREEN_WIDTH = 320, MV_SCREEN_HEIGHT = 240 };

enum { MV_NO_COLUMN = INT16_MIN };

/* Wakes the columns that the scan before did not cover, and fires the cannon of column `due`. */
void mv_scan_columns(mv_step *step, int from, int to, int due);

/* Column x fires when clock - 2x is a multiple of the period: at most one in a scan. */
MV_INLINE int mv_column_due(mv_terrain terrain, int clock, int from, int to)
{
    const int due =
        from + (int)((unsigned)(clock + (MV_CANNON_PERIOD - 2) * from) % MV_CANNON_PERIOD / 2);
    const bool is_cannon =
        terrain.columns[mv_min(due, to) - terrain.first].muzzle_row != MV_NO_MUZZLE;
    return ((clock % 2 == 0) & (due <= to) & is_cannon) ? due : MV_NO_COLUMN;
}

/* `camera` is the x of the screen's left edge. */
MV_INLINE void mv_scan(mv_step *step, mv_terrain terrain, float camera)
{
    mv_state *state = step->state;
    const int from = mv_max((int)camera / MV_CELL - 1, terrain.first);
    const int to = mv_min((int)(camera + MV_SCREEN_WIDTH) / MV_CELL + 1, terrain.last);
    const int due = mv_column_due(terrain, state->clock, from, to);
    const int on_right = to - state->scanned_to, on_left = state->scanned_from - from;
    /* Nearly always at most one column has come in, and it holds nothing. One branch tells, since
     * whether one has come in is hard to foresee. */
    const bool wakes = (on_right > !terrain.columns[to - terrain.first].spawns) |
                       (on_left > !terrain.columns[from - terrain.first].spawns);
    if (MV_RARELY(wakes | (due != MV_NO_COLUMN)))
        mv_scan_columns(step, from, to, due);
    state->scanned_from = (int16_t)from;
    state->scanned_to = (int16_t)to;
}

#endif
