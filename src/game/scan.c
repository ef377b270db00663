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

void mv_scan(mv_step *step, float camera)
{
    mv_state *state = step->state;
    const mv_terrain terrain = step->terrain;
    const int from = mv_max((int)camera / MV_CELL - 1, terrain.first);
    const int to = mv_min((int)(camera + MV_SCREEN_WIDTH) / MV_CELL + 1, terrain.last);
    const int was_from = state->scanned_from, was_to = state->scanned_to;
    state->scanned_from = (int16_t)from;
    state->scanned_to = (int16_t)to;

    /* Column x fires when clock - 2x is a multiple of the period: at most one in a scan. */
    const unsigned phase =
        (unsigned)(state->clock + (MV_CANNON_PERIOD - 2) * from) % MV_CANNON_PERIOD;
    const int due = mv_min(from + (int)phase / 2, to);
    const mv_column *columns = terrain.columns;
    const bool fires = ((int)phase == 2 * (due - from)) &
                       (columns[due - terrain.first].muzzle_row != MV_NO_MUZZLE);

    /* Nearly always at most one column has come in, and it holds nothing. These tests have no
     * branches, as the processor could not foresee them. */
    const bool wakes = ((to > was_to) & (columns[to - terrain.first].spawns != 0)) |
                       ((from < was_from) & (columns[from - terrain.first].spawns != 0)) |
                       (to > was_to + 1) | (from < was_from - 1);
    if (!(wakes | fires))
        return;
    for (int x = from; x <= to; x++)
        if (x < was_from || x > was_to || (fires && x == due))
            scan_column(step, x, x < was_from || x > was_to, fires && x == due);
}
