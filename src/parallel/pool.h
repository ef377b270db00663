/* The threads of one process, running a map's tasks. */
#ifndef MV_PARALLEL_POOL_H
#define MV_PARALLEL_POOL_H

#include "parallel/schedule.h"

enum { MV_STEPS_BETWEEN_CHECKS = 2048 };

typedef struct mv_pool mv_pool;

mv_status mv_pool_new(int threads, mv_pool **pool, mv_error *error);
void mv_pool_free(mv_pool *pool);

/* Runs tasks until the schedule has none left. Only the caller's thread asks the watch. The map's
 * array of results begins with that of task `first`. */
mv_status mv_pool_run(mv_pool *pool, const mv_map *map, mv_schedule *schedule, int first,
                      const mv_watch *watch, mv_error *error);

/* Memory that grows as needed. Starts as {0}. */
typedef struct mv_buffer {
    void *bytes;
    size_t capacity;
} mv_buffer;

/* Its contents are lost if it grows. */
bool mv_buffer_reserve(mv_buffer *buffer, size_t size);

#endif
