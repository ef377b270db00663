/* The outlook senses. Each moves Mario alone, by his own physics and one fixed move, through what
 * he has seen. None compares moves or searches. His velocity and the enemies' are inferred from
 * where they were a step ago. */
#ifndef MV_PLANNER_OUTLOOK_H
#define MV_PLANNER_OUTLOOK_H

#include "planner/outlook_state.h"

/* Call it once at every step. `held_jump` is of the step before. */
void mv_outlook_update(mv_outlook *outlook, mv_outlook_memory *memory, const mv_observation *seen,
                       bool held_jump);
/* One of MV_FOR_EACH_OUTLOOK_SENSOR, not yet cut to its range. */
int mv_outlook_read(mv_outlook *outlook, int sensor);

#endif
