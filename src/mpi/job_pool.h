/* Jobs on ranks. Each job is led by one rank, and a rank for which no job is left joins the team of
 * one that is under way. A team is a communicator, on which the job runs its maps. */
#ifndef MV_MPI_JOB_POOL_H
#define MV_MPI_JOB_POOL_H

#include "mpi/cluster.h"

/* The root's side, and the workers'. */
mv_status mv_job_pool_run(void *cluster, const mv_jobs *jobs, mv_error *error);
void mv_job_pool_serve(mv_cluster *cluster);

#endif
