#ifndef MV_EVOLVE_SUITE_H
#define MV_EVOLVE_SUITE_H

#include "game/world.h"

/* `level` counts through the suite from 0. */
mv_episode_spec mv_suite_episode(const mv_suite *suite, int level, int32_t level_seed);

#endif
