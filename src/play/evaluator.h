/* Whoever plays batches: threads, a cluster, or something that wraps one of them. */
#ifndef MV_PLAY_EVALUATOR_H
#define MV_PLAY_EVALUATOR_H

#include "marevo/evaluator.h"
#include "play/batch.h"

typedef struct mv_stop {
    mv_stop_callback *callback; /* may be NULL */
    void *context;
} mv_stop;

static inline bool mv_stop_is_requested(const mv_stop *stop)
{
    return stop->callback && stop->callback(stop->context);
}

struct mv_evaluator {
    mv_status (*play)(void *self, const mv_batch *batch, mv_outcome *outcomes, mv_effort *effort,
                      mv_error *error);
    void *self;
    void (*release)(void *self); /* and with it this struct */
    mv_stop stop;
    mv_timing *timing; /* while the public calls are timed */
    int ranks, threads;
    const char *hosts, *library; /* the distinct names, separated by commas; the MPI library */
};

#endif
