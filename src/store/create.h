/* Laying out a run file: every dataset at its full size, and all that never changes. */
#ifndef MV_STORE_CREATE_H
#define MV_STORE_CREATE_H

#include "store/layout.h"

mv_sizes mv_run_plan_sizes(const mv_run_plan *plan);
/* The rows that take up room on the disk, in a file that is laid out when so many are done. */
int mv_run_plan_room(const mv_run_plan *plan, int rows_done);

/* The file is empty, or a copy of the plan's earlier one. */
bool mv_run_file_lay_out(hid_t file, const mv_run_plan *plan);

#endif
