/* A pool of threads that all do the same work at once. The caller's thread is number 0. */
#ifndef MV_BASE_THREADS_H
#define MV_BASE_THREADS_H

#include <stdatomic.h>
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

/* A loop whose turns are independent. */
typedef struct mv_loop {
    int count;
    mv_status (*turn)(void *context, int thread, int index, mv_error *error);
    void (*progress)(void *context, int done); /* on the caller's thread; may be NULL */
    void *context;
} mv_loop;

/* Each thread takes turns in rising order. The first failure ends the loop, and is its result. */
mv_status mv_threads_loop(mv_threads *threads, const mv_loop *loop, mv_error *error);

/* Keeps the first failure of several threads. Starts as {0}. */
typedef struct mv_first_failure {
    atomic_int status; /* an mv_status */
    mv_error error;    /* to be read once the threads are done */
} mv_first_failure;

void mv_first_failure_note(mv_first_failure *first, mv_status status, const mv_error *error);
mv_status mv_first_failure_get(const mv_first_failure *first, mv_error *error);

#endif
