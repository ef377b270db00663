/* The one way to work in parallel: a function is applied to tasks 0 to count - 1.
 *
 * The caller fills in an mv_map and calls mv_map_run(). The tasks are cut into blocks, and each
 * thread of each rank calls the function on one block after another until none is left. A task must
 * depend on the inputs and on its own number alone. Its result is stored by that number, and what
 * it adds to the sums is whole. So nothing depends on who ran which task. */
#ifndef MV_PARALLEL_MAP_H
#define MV_PARALLEL_MAP_H

#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"
#include "base/util.h"

enum { MV_MAP_INPUTS = 10 };

typedef struct mv_evaluator mv_evaluator;
typedef struct mv_map mv_map;

typedef struct mv_block {
    int first, count;
} mv_block;

/* Bytes that every task may read. They hold no pointers, since other ranks get a copy. */
typedef struct mv_input {
    const void *bytes;
    size_t size;
    uint64_t hash; /* if it is not 0, ranks that have these bytes are not sent them again */
} mv_input;

/* Lets a long task be interrupted. */
typedef struct mv_watch {
    bool (*should_stop)(void *context);
    void *context;
    int interval; /* calls of mv_watch_stops() between calls of that */
    int countdown;
} mv_watch;

/* A task calls this at every small step of its work. The watch may be NULL. */
MV_INLINE bool mv_watch_stops(mv_watch *watch)
{
    if (!watch || !MV_RARELY(--watch->countdown <= 0))
        return false;
    watch->countdown = watch->interval;
    return watch->should_stop(watch->context);
}

/* What belongs to one thread. */
typedef struct mv_worker {
    int thread;
    int64_t *sums; /* for tasks to add to */
    mv_watch watch;
    void *cache; /* tasks may keep anything here that saves work; it outlasts the map */
    void (*free_cache)(void *cache);
} mv_worker;

/* Runs the tasks of a block. `results` is an array of just theirs: a rank joins the arrays of
 * its threads. */
typedef mv_status mv_task_function(const mv_map *map, mv_block block, mv_worker *worker,
                                   void *results, mv_error *error);

struct mv_map {
    /* Only the functions that the evaluator lists go to other ranks. The rest run on threads. */
    mv_task_function *function;
    int count;
    int group; /* so many tasks in a row are cheaper together, and are cut only if need be */
    int largest_block; /* 0 for any size */
    mv_input inputs[MV_MAP_INPUTS];
    size_t result_size;
    int sum_count;
    int rank; /* that the tasks run on; 0 is the caller's own process */

    /* The rest stays with the caller. */
    int64_t *sums; /* the tasks' sums are added to these */
    void *results; /* an array by task; or else `collect` is given each block's, on any thread */
    void (*collect)(void *context, mv_block block, const void *results);
    void (*progress)(void *context, int done); /* on the caller's thread; may be NULL */
    void *context;
};

/* Returns when all tasks are done, or at the first that fails. */
mv_status mv_map_run(mv_evaluator *evaluator, const mv_map *map, mv_error *error);

#endif
