#include "game/scan.h"

#include "game/actor.h"

/* Where Mario is from a column: -1 left, 1 right, 0 too close to tell. */
static int side_of_mario(const mv_state *state, int x)
{
    const float middle = (float)(x * MV_CELL + 8), mario = state->mario.body.x;
    return middle > mario + MV_CELL ? -1 : middle < mario - MV_CELL;
}

static bool has_listed_creature(const mv_state *state, int x, int row)
{
    for (int i = 0; i < state->actor_count; i++)
        if (state->actors[i].spawn_x == x && state->actors[i].spawn_y == row)
            return true;
    return false;
}

static void scan_column(mv_step *step, int x, bool entering, bool firing)
{
    const mv_column *column = mv_terrain_column(step->terrain, x);
    const int side = side_of_mario(step->state, x);
    for (int row = 0; row < MV_ROWS; row++) {
        const int kind = entering ? mv_column_spawn(column, row) : 0;
        if (kind && !has_listed_creature(step->state, x, row))
            mv_actor_bear(step, mv_actor_spawned(kind, x, row, side ? side : 1));
        if (firing && row == column->muzzle_row && side != 0)
            mv_actor_bear(step, mv_actor_new(MV_BULLET, (float)(x * MV_CELL + 8 + 8 * side),
                                             (float)(row * MV_CELL + 15), side));
    }
}

/* Bit i stands for column `origin` + i; those from `from` to `to` are set. */
static uint64_t span_bits(int from, int to, int origin)
{
    const int start = mv_clamp(from - origin, 0, 63), end = mv_clamp(to + 1 - origin, start, 63);
    return (UINT64_C(1) << end) - (UINT64_C(1) << start);
}

void mv_scan(mv_step *step, float camera)
{
    mv_state *state = step->state;
    const mv_terrain terrain = step->terrain;
    const int from = mv_max((int)camera / MV_CELL - 1, terrain.first);
    const int to = mv_min((int)(camera + MV_SCREEN_WIDTH) / MV_CELL + 1, terrain.last);
    const uint64_t covered = span_bits(from, to, from);
    const uint64_t entering = covered & ~span_bits(state->scanned_from, state->scanned_to, from);
    state->scanned_from = (int16_t)from;
    state->scanned_to = (int16_t)to;

    /* Column x fires when clock - 2x is a multiple of the period: at most one in a scan. */
    const unsigned phase =
        (unsigned)(state->clock + (MV_CANNON_PERIOD - 2) * from) % MV_CANNON_PERIOD;
    const uint64_t firing = covered & (uint64_t)(phase % 2 == 0) << (phase / 2);

    for (uint64_t due = entering | firing; due; due &= due - 1) {
        const int i = __builtin_ctzll(due);
        const mv_column *column = &terrain.columns[from + i - terrain.first];
        const bool wakes = (entering >> i & 1) & (column->spawns != 0);
        const bool fires = (firing >> i & 1) & (column->muzzle_row != MV_NO_MUZZLE);
        if (wakes || fires)
            scan_column(step, from + i, wakes, fires);
    }
}
