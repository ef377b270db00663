/* --cells: a table with a column for each option, as a spreadsheet or pandas saves it. */
#ifndef CLI_SWEEP_CELLS_FILE_H
#define CLI_SWEEP_CELLS_FILE_H

#include "cli/sweep/grid.h"

mv_status cells_file_read(const char *path, grid_axis *axis, mv_error *error);

#endif
