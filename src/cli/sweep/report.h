/* Where a sweep stands, and which cells are best. */
#ifndef CLI_SWEEP_REPORT_H
#define CLI_SWEEP_REPORT_H

#include "cli/sweep/sweep.h"

typedef enum run_state {
    RUN_DONE,
    RUN_RUNNING,
    RUN_STOPPED,
    RUN_WAITING,
    RUN_FAILED,
    RUN_STATES
} run_state;

extern const char *const run_state_names[RUN_STATES];

typedef struct run_standing {
    run_state state;
    int generations_done;
    double validation; /* NaN on one fixed level */
    double last_best, test, test_margin;
    mv_error failure;
} run_standing;

run_standing report_run(const sweep *s, const sweep_run *run);
mv_status report_sweep(const char *folder, FILE *file, mv_error *error);

#endif
