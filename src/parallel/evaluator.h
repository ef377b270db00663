/* An evaluator runs maps: on its threads, and on other ranks if it has a cluster. */
#ifndef MV_PARALLEL_EVALUATOR_H
#define MV_PARALLEL_EVALUATOR_H

#include <sys/utsname.h>

#include "marevo/evaluator.h"
#include "parallel/jobs.h"
#include "parallel/pool.h"

enum { MV_MOST_TASK_FUNCTIONS = 16 };

typedef struct mv_stop {
    mv_stop_callback *callback; /* may be NULL */
    void *context;
} mv_stop;

static inline bool mv_stop_is_requested(const mv_stop *stop)
{
    return stop->callback && stop->callback(stop->context);
}

/* What libmarevo_mpi adds. */
typedef struct mv_cluster_operations {
    mv_status (*run_map)(void *cluster, const mv_map *map, int function, mv_error *error);
    mv_status (*run_jobs)(void *cluster, const mv_jobs *jobs, mv_error *error);
    void (*release)(void *cluster);
} mv_cluster_operations;

struct mv_evaluator {
    mv_pool *pool;
    int ranks, threads;
    const char *hosts, *library; /* the distinct names, separated by commas; the MPI library */
    /* What ranks may ask of each other, by their place in this list. */
    mv_task_function *task_functions[MV_MOST_TASK_FUNCTIONS];
    mv_job_function *job_function;
    const mv_cluster_operations *operations; /* NULL in one process */
    void *cluster;

    mv_stop stop;
    mv_warning_callback *warn; /* may be NULL */
    void *warn_context;
    bool is_at_work;
    struct mv_timing *timing; /* while the public calls are timed */
    struct utsname host;
};

/* Runs a map on this process's threads alone. */
mv_status mv_map_run_here(mv_evaluator *evaluator, const mv_map *map, mv_error *error);

#endif
