/* Deals out a batch's episodes to the threads and ranks that ask for them. Episodes differ in cost
 * many times over, so chunks shrink as the work runs out, and all end together. */
#ifndef MV_PLAY_SCHEDULE_H
#define MV_PLAY_SCHEDULE_H

#include <stdatomic.h>

#include "play/batch.h"

typedef struct mv_schedule {
    const mv_batch *batch;
    atomic_int next;
    int end;
    int threads;     /* of all ranks together */
    int least, most; /* episodes in a chunk, while there are that many */
} mv_schedule;

/* The episodes that a taker with so many threads would get now. */
int mv_schedule_share(const mv_schedule *schedule, int threads);
/* Any thread may call it. The chunk is empty when all is dealt. */
mv_chunk mv_schedule_take(mv_schedule *schedule, int wanted);

static inline bool mv_schedule_is_spent(const mv_schedule *schedule)
{
    return schedule->next >= schedule->end;
}

#endif
