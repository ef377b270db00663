#include "parallel/schedule.h"

enum { LARGEST_RESULTS = 1 << 20, SHARES_OF_A_THREAD = 2 };

mv_schedule mv_schedule_of(const mv_map *map, mv_block tasks, int threads)
{
    const int fitting = mv_max((int)(LARGEST_RESULTS / (map->result_size + 1)), 1);
    return (mv_schedule){
        .next = tasks.first,
        .end = tasks.first + tasks.count,
        .group = mv_max(map->group, 1),
        .threads = threads,
        .least = 1,
        .most = mv_min(fitting, map->largest_block ? map->largest_block : mv_max(tasks.count, 1)),
    };
}

/* Part of a fair share of what is left: few blocks early on, and no long wait at the end. */
int mv_schedule_share(const mv_schedule *schedule, int threads)
{
    const int left = schedule->end - schedule->next;
    const int parts = schedule->threads > 1 ? SHARES_OF_A_THREAD * schedule->threads : 1;
    return mv_min(mv_max((left + parts - 1) / parts * threads, schedule->least), schedule->most);
}

/* Whole groups, or else an even part of what is left of one. */
static int fit_to_groups(const mv_schedule *schedule, int first, int wanted)
{
    const int group = schedule->group, left = group - first % group;
    if (left == group && wanted >= group)
        return wanted / group * group;
    const int parts = mv_max(1, (left + wanted / 2) / wanted);
    return mv_min((left + parts - 1) / parts, schedule->most);
}

mv_block mv_schedule_take(mv_schedule *schedule, int wanted)
{
    mv_block block = {.first = schedule->next};
    do
        block.count =
            mv_min(schedule->end - block.first, fit_to_groups(schedule, block.first, wanted));
    while (!atomic_compare_exchange_weak(&schedule->next, &block.first, block.first + block.count));
    return block;
}
