#include "planner/v2/flight.h"

#include <math.h>

static float quicken(float pace, int direction)
{
    return pace * 0.89F + 1.2F * (float)direction;
}

static mv_flight fly(const mv_cells *cells, mv_body body, int thrust, int direction)
{
    const float toe = (float)(MV_MARIO_HALF_WIDTH * direction);
    mv_flight flight = {0};
    for (; body.y < mv_row_y(MV_ROWS - 1); thrust--) {
        const int row = mv_max(0, mv_cell_of(body.y));
        const int column = mv_cells_column_at(cells, body.x);
        if (!mv_cells_is_pit(cells, column) && cells->footholds[column] >> row) {
            const bool narrow = mv_cells_is_pit(cells, mv_cells_column_at(cells, body.x - 4 * toe));
            flight.clears |= narrow;
            flight.has_refuge = true;
            flight.refuge = mv_cells_x(cells, column) - (narrow ? 0 : 2 * toe);
        }

        body.vx = quicken(body.vx, direction);
        if (cells->solid[mv_cells_column_at(cells, body.x + body.vx + toe)] >> row & 1)
            body.vx = 0;
        body.x += body.vx;
        body.vy =
            thrust > 0 ? -1.9F * (float)mv_min(thrust, MV_FULL_THRUST - 1) : body.vy * 0.85F + 3;
        body.y += body.vy;

        const unsigned floor = cells->floor[mv_cells_column_at(cells, body.x - toe)] |
                               cells->floor[mv_cells_column_at(cells, body.x + toe)];
        if (body.y + 1 >= (float)((row + 1) * MV_CELL) && floor >> (row + 1) & 1) {
            /* He cannot jump in the step after he lands. */
            const float heel = body.x + quicken(body.vx, direction) - toe / 2;
            flight.clears = true;
            flight.is_safe = !mv_cells_is_pit(cells, mv_cells_column_at(cells, heel)) ||
                             mv_cells_is_pit(cells, mv_cells_column_at(cells, body.x - 4 * toe));
            break;
        }
    }
    return flight;
}

mv_flight mv_flight_of(const mv_cells *cells, float pace, float drop, int thrust, int direction)
{
    return fly(cells, (mv_body){cells->mario.x, cells->mario.y, pace, drop}, thrust, direction);
}

mv_flight mv_flight_from_edge(const mv_cells *cells, float pace, float edge, int direction)
{
    mv_body body = {cells->mario.x, cells->mario.y, pace, 0};
    while ((edge - body.x) * (float)direction > fabsf(body.vx)) {
        body.vx = quicken(body.vx, direction);
        body.x += body.vx;
    }
    return fly(cells, body, MV_FULL_THRUST, direction);
}
