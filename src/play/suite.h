#ifndef MV_PLAY_SUITE_H
#define MV_PLAY_SUITE_H

#include "base/error.h"
#include "level/start.h"

/* `level` counts through the suite from 0. */
mv_episode_spec mv_suite_episode(const mv_suite *suite, int level, int32_t level_seed);

mv_status mv_suite_check(const mv_suite *suite, mv_error *error);

#endif
