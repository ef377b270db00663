/* Many jobs on one MPI evaluator. Each job is led by one rank, and a rank for which no job is left
 * joins the team of one that is under way. */
#ifndef MV_MPI_JOB_POOL_H
#define MV_MPI_JOB_POOL_H

#include "play/jobs.h"

/* For rank 0, at most once: an mv_job_runner's `run`. */
mv_status mv_job_pool_lead(mv_evaluator *evaluator, const mv_jobs *jobs, mv_job_work *work,
                           mv_error *error);
/* For the others. Returns when rank 0 closes the pool, as it must, with or without jobs. */
void mv_job_pool_serve(mv_evaluator *evaluator, mv_job_work *work);
void mv_job_pool_close(mv_evaluator *evaluator);

#endif
