/* Cuts a map's tasks into blocks for the threads and ranks that ask. Tasks differ in cost many
 * times over, so blocks shrink as the work runs out, and all workers end together. */
#ifndef MV_PARALLEL_SCHEDULE_H
#define MV_PARALLEL_SCHEDULE_H

#include <stdatomic.h>

#include "parallel/map.h"

typedef struct mv_schedule {
    atomic_int next;
    int end, group;
    int threads;     /* that share it, on all ranks together */
    int least, most; /* tasks in a block, while there are that many */
} mv_schedule;

/* For some of the map's tasks. */
mv_schedule mv_schedule_of(const mv_map *map, mv_block tasks, int threads);
/* How many tasks a taker with so many threads should get now. */
int mv_schedule_share(const mv_schedule *schedule, int threads);
/* Any thread may call it. The block is empty once all are taken. */
mv_block mv_schedule_take(mv_schedule *schedule, int wanted);

#endif
