/* The cells that a command asks for: every way to take one row from each axis. */
#ifndef MV_SWEEP_GRID_H
#define MV_SWEEP_GRID_H

#include "config/arguments.h"
#include "sweep/axis.h"

/* Starts as {0}. */
typedef struct mv_sweep_grid {
    int axis_count;
    mv_axis axes[OPTION_COUNT + 2];
} mv_sweep_grid;

/* An axis for --cells, and one for each option of a run that is given, be it with one value. */
mv_status mv_grid_read(const mv_arguments *a, mv_sweep_grid *g, mv_error *error);
void mv_grid_free(mv_sweep_grid *g);

/* NULL if the option is left out. */
const mv_axis *mv_grid_axis_of(const mv_sweep_grid *g, mv_option_id id);
double mv_grid_size(const mv_sweep_grid *g);
/* Sets the options that the cell has a value for. The last axis changes fastest. */
void mv_grid_cell(const mv_sweep_grid *g, int index, mv_option_values *values);

#endif
