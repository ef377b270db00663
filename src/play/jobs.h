/* Many jobs, each of which plays batches: what a sweep asks of whoever runs it. */
#ifndef MV_PLAY_JOBS_H
#define MV_PLAY_JOBS_H

#include "play/evaluator.h"

typedef struct mv_job_result {
    mv_status status; /* MV_STOPPED stops all jobs */
    int remark;       /* the caller's own */
    mv_error error;
} mv_job_result;

/* Does a job, on the rank that leads it. The evaluator takes in ranks that come later; its ranks
 * and hosts are good until the first batch. */
typedef void mv_job_work(const char *text, mv_evaluator *evaluator, mv_job_result *result);

typedef struct mv_jobs {
    int count;
    /* Both are called on the cluster's leader, perhaps in the middle of its own job. The text is
     * freed by the pool; NULL means that there is no memory. */
    char *(*describe)(void *self, int job, size_t *size);
    void (*record)(void *self, int job, const mv_job_result *result);
    void *self;
} mv_jobs;

typedef struct mv_job_runner {
    /* Deals the jobs out in order. MV_STOPPED if some were not begun. */
    mv_status (*run)(mv_evaluator *evaluator, const mv_jobs *jobs, mv_job_work *work,
                     mv_error *error);
    mv_evaluator *evaluator;
} mv_job_runner;

#endif
