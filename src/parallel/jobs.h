/* Jobs are long pieces of work that run maps of their own, such as the runs of a sweep. */
#ifndef MV_PARALLEL_JOBS_H
#define MV_PARALLEL_JOBS_H

#include "parallel/map.h"

typedef struct mv_job_result {
    mv_status status; /* MV_STOPPED stops all jobs */
    int remark;       /* the caller's own */
    mv_error error;
} mv_job_result;

/* Does a job, on the first rank of its team. The evaluator takes in ranks that join later; its
 * `ranks` and `hosts` are good until the first map. */
typedef void mv_job_function(const char *text, mv_evaluator *evaluator, mv_job_result *result);

typedef struct mv_jobs {
    int count;
    /* Both are called on rank 0, perhaps in the middle of its own job. The text is freed once the
     * job is over; NULL means that there is no memory. */
    char *(*describe)(void *self, int job, size_t *size);
    void (*record)(void *self, int job, const mv_job_result *result);
    void *self;
} mv_jobs;

/* Begins the jobs in order, by the evaluator's job function. MV_STOPPED if some were not begun. */
mv_status mv_jobs_run(mv_evaluator *evaluator, const mv_jobs *jobs, mv_error *error);

#endif
