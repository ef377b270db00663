/* Laying out a new run file: every dataset at its full size, and all that never changes. */
#ifndef MV_STORE_CREATE_H
#define MV_STORE_CREATE_H

#include "store/layout.h"

mv_sizes mv_run_plan_sizes(const mv_run_plan *plan);

/* Leaves each of mv_single_fields open, until the file closes. */
bool mv_run_file_create(hid_t file, const mv_run_plan *plan, hid_t singles[MV_SINGLE_FIELDS]);

#endif
