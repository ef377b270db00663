/* A pool of threads that all do the same work at once. The caller's thread is number 0. */
#ifndef MV_PARALLEL_THREADS_H
#define MV_PARALLEL_THREADS_H

#include <stdbool.h>

#include "base/error.h"

typedef struct mv_threads mv_threads;

mv_status mv_threads_new(int count, mv_threads **threads, mv_error *error);
void mv_threads_free(mv_threads *threads);

typedef void mv_thread_work(void *context, int thread);

/* Returns when all have done `work`. While it waits for the others, the caller's thread calls
 * `meanwhile`, which may be NULL, about every millisecond. Refused in a child of fork(), which has
 * lost the other threads. */
mv_status mv_threads_run(mv_threads *threads, mv_thread_work *work,
                         void (*meanwhile)(void *context), void *context, mv_error *error);

#endif
