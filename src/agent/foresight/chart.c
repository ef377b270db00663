#include "agent/foresight/chart.h"

#include <stdlib.h>
#include <string.h>

#include "agent/sensors.h"

enum { KEPT_BEHIND = 16, GUESSED = 14, HIGHEST_FLOOR = 11 };

static void slide(mv_chart *chart, int mario)
{
    if (mario - MV_VIEW_CENTRE >= chart->first &&
        mario + MV_VIEW_REACH + GUESSED < chart->first + MV_CHART_COLUMNS)
        return;
    const int first = mv_max(0, mario - KEPT_BEHIND), shift = first - chart->first;
    const size_t kept = (size_t)mv_max(0, MV_CHART_COLUMNS - abs(shift)) * sizeof(mv_column);
    if (shift != 0 && kept > 0)
        memmove(&chart->columns[mv_max(0, -shift)], &chart->columns[mv_max(0, shift)], kept);
    chart->first = first;
    chart->seen_to = mv_min(chart->seen_to, first + MV_CHART_COLUMNS - 1 - GUESSED);
}

/* Pipes and cannons look alike, but a pipe is two cells wide. */
static int muzzle_row(const mv_observation *seen, int dx, int top, int mario_row)
{
    const int dy = top - mario_row;
    const bool cannon = mv_see_scene(seen, dx, dy) == MV_SEEN_PIPE_OR_CANNON &&
                        mv_see_scene(seen, dx - 1, dy) != MV_SEEN_PIPE_OR_CANNON &&
                        mv_see_scene(seen, dx + 1, dy) != MV_SEEN_PIPE_OR_CANNON;
    return cannon ? top : MV_NO_MUZZLE;
}

void mv_chart_update(mv_chart *chart, const mv_observation *seen)
{
    const mv_seen_mario mario = mv_see_mario(seen);
    const int here = mv_cell_of(mario.x), row = mv_cell_of(mario.y);
    slide(chart, here);

    /* Rows that are out of sight stay as they were last seen, or guessed. */
    const unsigned in_sight = mv_level_rows((1U << MV_VIEW_SIZE) - 1, row) & MV_ALL_ROWS;
    for (int dx = mv_max(-MV_VIEW_CENTRE, chart->first - here); dx <= MV_VIEW_REACH; dx++) {
        mv_column *column = &chart->columns[here + dx - chart->first];
        const unsigned shown =
            mv_level_rows(mv_see_scene_column(seen, dx), row) | (column->shown & ~in_sight);
        /* The edge of the view may show half a pipe, so the column before it gets a second look. */
        if (shown == column->shown && here + dx < chart->seen_to - 1)
            continue;
        const unsigned ledges = mv_level_rows(mv_see_ledge_column(seen, dx), row) |
                                ((column->floor ^ column->solid) & ~in_sight);
        column->shown = (uint16_t)shown;
        column->solid = (uint16_t)mv_with_earth_filled(shown & ~ledges);
        column->floor = (uint16_t)(column->solid | ledges);
        column->muzzle_row = (int8_t)muzzle_row(seen, dx, mv_chart_surface(chart, here + dx), row);
    }
    chart->seen_to = mv_max(chart->seen_to, here + MV_VIEW_REACH);
}

int mv_chart_bank(const mv_chart *chart, int x, int direction)
{
    while (mv_chart_is_pit(chart, x) && x > chart->first && x < chart->first + MV_CHART_COLUMNS - 1)
        x += direction;
    return x;
}

void mv_chart_guess(mv_chart *chart, int rise)
{
    const int brink = mv_chart_bank(chart, chart->seen_to, -1);
    const bool in_pit = brink < chart->seen_to;
    const int surface =
        mv_clamp(mv_chart_surface(chart, brink) - (in_pit ? rise : 0), HIGHEST_FLOOR, MV_ROWS - 1);
    const uint16_t ground = (uint16_t)(MV_ALL_ROWS & ~0U << surface);
    for (int x = chart->seen_to + 1; x < chart->first + MV_CHART_COLUMNS; x++) {
        mv_column *column = &chart->columns[x - chart->first];
        column->shown = column->floor = column->solid =
            in_pit && x <= brink + MV_WIDEST_PIT ? 0 : ground;
        column->muzzle_row = MV_NO_MUZZLE;
    }
}
