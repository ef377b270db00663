/* The pool's books, which the root keeps between the steps of its own job.
 *
 * The scheduler sends an idle rank a job, and gets its result. When no job is left, it names the
 * idle rank to a job's leader as a recruit. That leader, before its next map, sends the new
 * roster to the whole team. A result frees the whole team, recruits that came too late among them.
 * The scheduler never blocks, and no job waits for it. */
#ifndef MV_MPI_SCHEDULER_H
#define MV_MPI_SCHEDULER_H

#include "mpi/cluster.h"

enum {
    MV_TAG_JOB = MV_MAP_TAGS,
    MV_TAG_REPORT, /* an empty one is a sign of life */
    MV_TAG_RECRUIT,
    MV_TAG_ROSTER,
    MV_TAG_HALT,
    MV_TAG_CLOSE,
};

typedef struct mv_job_report {
    mv_job_result result;
    bool has_lost_ranks;
} mv_job_report;

typedef struct mv_slot {
    int rank;
    int leader;         /* of the team that it is in, or -1 */
    int job, team_size; /* if it leads */
    char *text;
} mv_slot;

typedef struct mv_scheduler {
    mv_cluster *cluster;
    const mv_jobs *jobs;
    mv_slot *slots; /* for each rank */
    int dealt, under_way;
    bool halted, has_lost_ranks;
} mv_scheduler;

/* Deals the first jobs. */
void mv_scheduler_open(mv_scheduler *scheduler);
/* Takes in results and finds work for the ranks that they free. */
void mv_scheduler_attend(mv_scheduler *scheduler);
void mv_scheduler_close(mv_scheduler *scheduler);

#endif
