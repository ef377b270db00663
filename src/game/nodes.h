/* How a planner, which may not look into an observation, reports its work to the episode. */
#ifndef MV_GAME_NODES_H
#define MV_GAME_NODES_H

#include "marevo/observation.h"

void mv_observation_count_nodes(const mv_observation *seen, int nodes);

#endif
