/* What an agent that was not evolved scores where a run's champion was scored. */
#ifndef MV_RUN_BASELINE_H
#define MV_RUN_BASELINE_H

#include "base/error.h"

/* For a run on one fixed level, `validation` is the score there. `test` may come out as NaN, and
 * may be NULL. */
mv_status mv_score_baseline(const char *run_path, const char *agent, double *validation,
                            double *test, mv_error *error);

#endif
