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
    for (int row = 0; row < MV_ROWS && (column->spawns || firing); row++) {
        const int kind = entering ? mv_column_spawn(column, row) : 0;
        if (kind && !has_listed_creature(step->state, x, row))
            mv_actor_bear(step, mv_actor_spawned(kind, x, row, side ? side : 1));
        if (firing && row == column->muzzle_row && side != 0)
            mv_actor_bear(step, mv_actor_new(MV_BULLET, (float)(x * MV_CELL + 8 + 8 * side),
                                             (float)(row * MV_CELL + 15), side));
    }
}

MV_APART void mv_scan_columns(mv_step *step, int from, int to, int due)
{
    const int was_from = step->state->scanned_from, was_to = step->state->scanned_to;
    for (int x = from; x <= to; x++)
        if (x < was_from || x > was_to || x == due)
            scan_column(step, x, x < was_from || x > was_to, x == due);
}
