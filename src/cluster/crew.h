/* Many jobs on one cluster. Each job is led by one rank, and a rank for which no job is left joins
 * the team of one that is under way. */
#ifndef MV_CLUSTER_CREW_H
#define MV_CLUSTER_CREW_H

#include "cluster/cluster.h"

typedef struct mv_job_result {
    mv_status status; /* MV_STOPPED stops all jobs */
    int remark;       /* the caller's own */
    mv_error error;
} mv_job_result;

/* Does a job, on the rank that leads it. `team` is the team at the start,
 * and good until the first batch. The evaluator takes in ranks that come later. */
typedef void mv_job_work(const char *text, const mv_cluster *team, const mv_evaluator *evaluator,
                         mv_job_result *result);

typedef struct mv_jobs {
    int count;
    /* Both are called on the cluster's leader, perhaps in the middle of its own job. The text is
     * freed by the crew; NULL means that there is no memory. */
    char *(*describe)(void *self, int job, size_t *size);
    void (*record)(void *self, int job, const mv_job_result *result);
    void *self;
} mv_jobs;

/* For the leader, at most once. Deals the jobs out in order. MV_STOPPED if some were not begun. */
mv_status mv_crew_lead(mv_cluster *cluster, const mv_jobs *jobs, mv_job_work *work,
                       mv_error *error);
/* For the others. Returns when the leader disbands the crew, as it must, with or without jobs. */
void mv_crew_serve(mv_cluster *cluster, mv_job_work *work);
void mv_crew_disband(mv_cluster *cluster);

#endif
