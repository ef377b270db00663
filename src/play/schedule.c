#include "play/schedule.h"

#include "base/util.h"

/* Half of a fair share of what is left: few chunks early on, and no long wait at the end. */
int mv_schedule_share(const mv_schedule *schedule, int threads)
{
    const int left = schedule->end - schedule->next, parts = 2 * schedule->threads;
    const int each = parts == 2 ? left : (left + parts - 1) / parts;
    return mv_clamp(each * threads, mv_max(schedule->least, 1), schedule->most);
}

mv_chunk mv_schedule_take(mv_schedule *schedule, int wanted)
{
    const mv_batch *batch = schedule->batch;
    const int per_seed = batch->heat_count > 0
                             ? batch->heat_count
                             : batch->genome_count * mv_suite_level_count(&batch->task.suite);
    mv_chunk chunk = {.first = schedule->next};
    do
        chunk.count =
            mv_min(mv_min(wanted, schedule->end - chunk.first), per_seed - chunk.first % per_seed);
    while (!atomic_compare_exchange_weak(&schedule->next, &chunk.first, chunk.first + chunk.count));
    return chunk;
}
