/* Doing a sweep's runs, as jobs. */
#ifndef MV_SWEEP_LAUNCH_H
#define MV_SWEEP_LAUNCH_H

#include "config/config.h"
#include "marevo/sweep.h"
#include "parallel/evaluator.h"
#include "sweep/sweep.h"

/* Who does a sweep, and who hears of it. */
typedef struct mv_sweep_context {
    const mv_config *config;
    mv_evaluator *evaluator;
    FILE *file; /* for the results */
    mv_sweep_listener listener;
} mv_sweep_context;

/* Does the wanted runs. One that fails does not hold up the others. */
mv_status mv_sweep_launch(const mv_sweep *s, const mv_sweep_context *context, mv_error *error);
/* One of those runs, on any rank. */
mv_job_function mv_sweep_work;

#endif
