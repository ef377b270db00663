/* The cells that a command asks for: every way to take one row from each axis. */
#ifndef CLI_SWEEP_GRID_H
#define CLI_SWEEP_GRID_H

#include "cli/arguments.h"
#include "cli/sweep/sweep.h"

/* The values of one option, or rows of values of several. */
typedef struct grid_axis {
    bool has[OPTION_COUNT];
    bool is_table; /* so its options count as swept, even with one row */
    int count;
    option_texts *rows;
    hash_index seen;
} grid_axis;

/* Starts as {0}. */
typedef struct grid {
    int axis_count;
    grid_axis axes[OPTION_COUNT + 2];
} grid;

/* An axis for --cells, and one for each option of a run that is given, be it with one value. */
mv_status grid_read(const arguments *a, grid *g, mv_error *error);
void grid_free(grid *g);

/* Takes the row's texts, and drops a row that the axis has already. */
mv_status grid_axis_add(grid_axis *axis, option_texts *row, mv_error *error);
void grid_axis_free(grid_axis *axis);
/* NULL if the option is left out. */
const grid_axis *grid_axis_of(const grid *g, option_id id);
double grid_size(const grid *g);
/* Sets the options that the cell has a value for. The last axis changes fastest. */
void grid_cell(const grid *g, int index, option_values *values);

#endif
