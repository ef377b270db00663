/* --cells: a table with a column for each option, as a spreadsheet or pandas saves it. */
#ifndef MV_SWEEP_CELLS_FILE_H
#define MV_SWEEP_CELLS_FILE_H

#include "sweep/axis.h"

mv_status mv_cells_file_read(const char *path, mv_axis *axis, mv_error *error);
/* The same for what that file holds, which it cuts up. */
mv_status mv_cells_parse(char *text, const char *path, mv_axis *axis, mv_error *error);

#endif
