/* What passes between the episode and a planner, which may not look into an observation. */
#ifndef MV_GAME_NODES_H
#define MV_GAME_NODES_H

#include "base/memo.h"
#include "marevo/observation.h"

/* The row that the view is centred on. Above row 0, Mario's y alone does not tell. */
int mv_observation_row(const mv_observation *seen);
void mv_observation_count_nodes(const mv_observation *seen, int nodes);
/* Of searches that this or another genome has made. NULL if each must be made anew. */
mv_memo *mv_observation_memo(const mv_observation *seen);

#endif
