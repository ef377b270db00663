/* One direction of a sweep's grid. */
#ifndef MV_SWEEP_AXIS_H
#define MV_SWEEP_AXIS_H

#include "sweep/sweep.h"

/* The values of one option, or rows of values of several. */
typedef struct mv_axis {
    bool has[OPTION_COUNT];
    bool is_table; /* so its options count as swept, even with one row */
    int count;
    mv_option_texts *rows;
    mv_hash_index seen;
} mv_axis;

/* Takes the row's texts, and drops a row that the axis has already. */
mv_status mv_axis_add(mv_axis *axis, mv_option_texts *row, mv_error *error);
void mv_axis_free(mv_axis *axis);

#endif
