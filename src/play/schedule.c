#include "play/schedule.h"

#include "base/util.h"

/* Half of a fair share of what is left: few chunks early on, and no long wait at the end. */
int mv_schedule_share(const mv_schedule *schedule, int threads)
{
    const int left = schedule->end - schedule->next, parts = 2 * schedule->threads;
    const int each = parts == 2 ? left : (left + parts - 1) / parts;
    return mv_clamp(each * threads, mv_max(schedule->least, 1), schedule->most);
}

/* A level is cut only if it must be, and then evenly: each cut makes it again, and parts its pack.
 */
static int fit_to_levels(const mv_schedule *schedule, int first, int wanted)
{
    const int genomes = schedule->batch->genome_count, left = genomes - first % genomes;
    if (left == genomes && wanted >= genomes)
        return wanted / genomes * genomes;
    const int parts = mv_max(1, (left + wanted / 2) / wanted);
    return mv_min((left + parts - 1) / parts, schedule->most);
}

mv_chunk mv_schedule_take(mv_schedule *schedule, int wanted)
{
    mv_chunk chunk = {.first = schedule->next};
    do
        chunk.count =
            mv_min(schedule->end - chunk.first, schedule->batch->heat_count > 0
                                                    ? wanted
                                                    : fit_to_levels(schedule, chunk.first, wanted));
    while (!atomic_compare_exchange_weak(&schedule->next, &chunk.first, chunk.first + chunk.count));
    return chunk;
}
