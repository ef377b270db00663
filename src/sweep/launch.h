/* Doing a sweep's runs, as jobs. */
#ifndef MV_SWEEP_LAUNCH_H
#define MV_SWEEP_LAUNCH_H

#include "config/config.h"
#include "play/jobs.h"
#include "sweep/sweep.h"

/* Who does a sweep, and who hears of it. */
typedef struct mv_sweep_context {
    const mv_config *config;
    mv_job_runner runner;
    FILE *file;                               /* for the results */
    void (*report_failure)(const char *text); /* of one run, at once */
    void (*report_advance)(void);             /* a run has got further than it was */
} mv_sweep_context;

/* Does the wanted runs. One that fails does not hold up the others. */
mv_status mv_sweep_launch(const mv_sweep *s, const mv_sweep_context *context, mv_error *error);
/* One of those runs, on any rank. */
mv_job_work mv_sweep_work;

#endif
