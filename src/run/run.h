/* What a sweep needs of a run, beyond the public calls. */
#ifndef MV_RUN_RUN_H
#define MV_RUN_RUN_H

#include "config/config.h"
#include "parallel/evaluator.h"

typedef enum mv_run_remark {
    RUN_WORKED_ON,
    RUN_WAS_FINISHED,
    RUN_IS_LOCKED,
    RUN_STOOD_STILL
} mv_run_remark;

typedef struct mv_run_context {
    mv_evaluator *evaluator;
    const char *command_line;
    const char *kept_agents; /* NULL, or a folder with copies of what --start-from names */
    mv_listeners listeners;
    bool takes_longer_runs; /* a finished run with a larger budget counts as done, and is not
                               refused */
} mv_run_context;

/* Opens, finishes and closes a run. */
mv_status mv_run_to_end(const mv_option_values *given, const mv_run_context *context,
                        mv_run_remark *remark, mv_error *error);

#endif
