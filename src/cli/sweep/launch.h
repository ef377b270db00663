/* Doing a sweep's runs, as jobs of the cluster's crew. */
#ifndef CLI_SWEEP_LAUNCH_H
#define CLI_SWEEP_LAUNCH_H

#include "cli/arguments.h"
#include "cli/sweep/sweep.h"
#include "cluster/crew.h"

/* Does the wanted runs. One that fails does not hold up the others. Called on the leader. */
mv_status launch_runs(const sweep *s, const arguments *a, progress_style style, mv_cluster *cluster,
                      mv_error *error);
/* One of those runs, on any rank. */
mv_job_work launch_work;

#endif
