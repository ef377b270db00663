#include "game/window.h"

#include <string.h>

static void fill(mv_window *window, const mv_world *world, int x)
{
    const bool is_inside = x >= 0 && x < world->state.length;
    for (int row = 0; row < MV_ROWS; row++)
        window->scene[row][x - window->left] =
            (int8_t)(is_inside ? mv_tile_seen(world->columns[x].tiles[row],
                                              (mv_edition)world->state.edition)
                               : MV_SEEN_NOTHING);
}

void mv_window_look(mv_window *window, const mv_observation *seen, mv_grid grid)
{
    enum { ROOM_BEHIND = 4 };
    mv_window *w = window;
    const mv_state *state = &seen->world->state;
    const int first = mv_cell_of(state->mario.body.x) - MV_VIEW_CENTRE, end = first + MV_VIEW_SIZE;
    if (w->end == w->first || w->terrain_changes != state->terrain_changes || first < w->left ||
        end > w->left + MV_WINDOW_COLUMNS) {
        w->left = first - ROOM_BEHIND;
        w->first = w->end = first;
        w->terrain_changes = state->terrain_changes;
    }
    while (w->first > first)
        fill(w, seen->world, --w->first);
    while (w->end < end)
        fill(w, seen->world, w->end++);

    const int top = mv_cell_of(state->mario.body.y) - state->framework.extra_rows - MV_VIEW_CENTRE;
    memset(grid, MV_SEEN_NOTHING, sizeof(mv_grid));
    for (int row = mv_max(top, 0); row < mv_min(top + MV_VIEW_SIZE, MV_ROWS); row++)
        memcpy(grid[row - top], &w->scene[row][first - w->left], MV_VIEW_SIZE);
    if (state->framework.extra_rows > 0)
        mv_overlay_high_rows(seen, grid);
    mv_overlay_actors(seen, grid);
}
