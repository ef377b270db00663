/* Where a sweep stands, and which cells are best. */
#ifndef MV_SWEEP_REPORT_H
#define MV_SWEEP_REPORT_H

#include "marevo/sweep.h"
#include "sweep/sweep.h"

typedef enum mv_run_state {
    RUN_DONE,
    RUN_RUNNING,
    RUN_STOPPED,
    RUN_WAITING,
    RUN_FAILED,
    RUN_STATES
} mv_run_state;

extern const char *const mv_run_state_names[RUN_STATES];

typedef struct mv_run_standing {
    mv_run_state state;
    int generations_done;
    double overshoot;  /* the steps played over a budget of steps, as a share of it */
    double validation; /* NaN on one fixed level */
    double last_best, test, test_margin;
    mv_error failure;
} mv_run_standing;

mv_run_standing mv_sweep_standing(const mv_sweep *s, const mv_sweep_run *run);
/* Reads the folder, and refuses one that has no runs. */
mv_status mv_sweep_read_runs(mv_sweep *s, mv_error *error);

#endif
