/* The yardstick: a search over key presses with the whole engine as its model. */
#ifndef MV_PLANNER_ASTAR_H
#define MV_PLANNER_ASTAR_H

#include "marevo/agent.h"
#include "planner/route.h"

/* Its self is one block from malloc(), or NULL if there is no memory. */
mv_agent mv_astar_agent(void);
/* Of its latest decision. */
void mv_astar_route(const void *self, mv_route *route);

#endif
