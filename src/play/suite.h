#ifndef MV_PLAY_SUITE_H
#define MV_PLAY_SUITE_H

#include "base/error.h"
#include "level/start.h"
#include "play/batch.h"

/* `level` counts through the suite from 0. */
mv_episode_spec mv_suite_episode(const mv_suite *suite, int level, int32_t level_seed);

/* The same, from the task's list of levels if it has one. */
static inline mv_episode_spec mv_task_episode(const mv_task *task, int level, int32_t level_seed)
{
    return mv_episode_spec_listed(mv_suite_episode(&task->suite, level, level_seed), task->levels);
}

mv_status mv_suite_check(const mv_suite *suite, mv_error *error);

#endif
