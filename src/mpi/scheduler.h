/* The pool's books, which the cluster's leader keeps between the steps of its own games.
 *
 * The scheduler sends an idle rank a job, and gets its result. When no job is left, it names the
 * idle rank to a job's leader as a recruit. That leader, before its next batch, sends the new
 * roster to the whole team. A result frees the whole team, recruits that came too late among them.
 * The scheduler never blocks, and no job waits for it. */
#ifndef MV_MPI_SCHEDULER_H
#define MV_MPI_SCHEDULER_H

#include "mpi/cluster.h"
#include "play/jobs.h"

enum {
    MV_TAG_JOB = 100,
    MV_TAG_RESULT,
    MV_TAG_RECRUIT,
    MV_TAG_ROSTER,
    MV_TAG_HALT,
    MV_TAG_CLOSE,
};

typedef struct mv_scheduler {
    mv_cluster *cluster;
    const mv_jobs *jobs;
    struct mv_slot *slots; /* for each rank */
    int dealt, under_way;
    bool halted;
} mv_scheduler;

/* Deals the first jobs. False if there is no memory; else call mv_scheduler_close(). */
bool mv_scheduler_open(mv_scheduler *scheduler, mv_cluster *cluster, const mv_jobs *jobs);
/* Takes in results and finds work for the ranks that they free. */
void mv_scheduler_attend(mv_scheduler *scheduler);
void mv_scheduler_close(mv_scheduler *scheduler);

/* Does not block, so the data must stay as it is until the receiver has it. */
void mv_job_pool_send(const mv_cluster *cluster, int rank, int tag, const void *data, size_t size);

#endif
