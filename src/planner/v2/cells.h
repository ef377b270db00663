/* The view as v2's planner has it: a grid of cells, with no velocities. */
#ifndef MV_PLANNER_V2_CELLS_H
#define MV_PLANNER_V2_CELLS_H

#include "base/memo.h"
#include "game/state.h"

/* A column of the view, and a row of the level. */
typedef struct mv_spot {
    int column, row;
} mv_spot;

typedef struct mv_cells {
    mv_memo *memo; /* of paths, or NULL */
    mv_seen_mario mario;
    mv_spot here;
    int first_column; /* of the level, in the view's column 0 */
    /* Bit r is the level's row r. */
    uint16_t solid[MV_VIEW_SIZE], floor[MV_VIEW_SIZE];
    uint16_t footholds[MV_VIEW_SIZE]; /* where he could stand */
    uint16_t over_pit[MV_VIEW_SIZE];  /* with nothing below */
    uint16_t enemies[MV_VIEW_SIZE];
    int actor_count; /* visible enemies, shells and power-ups */
    mv_sighting actors[MV_MAX_ACTORS];
} mv_cells;

void mv_cells_read(mv_cells *cells, const mv_observation *seen);

static inline bool mv_cells_have(const uint16_t *masks, mv_spot spot)
{
    return masks[spot.column] >> spot.row & 1;
}

static inline bool mv_cells_is_pit(const mv_cells *cells, int column)
{
    return cells->over_pit[column] & 1;
}

/* The nearest column of the view. */
static inline int mv_cells_column_at(const mv_cells *cells, float x)
{
    return mv_clamp(mv_cell_of(x) - cells->first_column, 0, MV_VIEW_SIZE - 1);
}

/* In pixels: the middle of a column, and the y of someone who stands in a row. */
static inline float mv_cells_x(const mv_cells *cells, int column)
{
    return (float)((cells->first_column + column) * MV_CELL + 8);
}

static inline float mv_row_y(int row)
{
    return (float)(row * MV_CELL + MV_CELL - 1);
}

static inline mv_spot mv_cells_spot_of(const mv_cells *cells, mv_sighting actor)
{
    return (mv_spot){MV_VIEW_CENTRE + actor.dx,
                     mv_clamp(mv_cell_of(cells->mario.y) + actor.dy, 0, MV_ROWS - 1)};
}

#endif
