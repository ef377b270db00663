/* A rule of thumb for where Mario will come down, running flat out. It times the keys near a pit;
 * the path knows nothing of it. */
#ifndef MV_PLANNER_V2_FLIGHT_H
#define MV_PLANNER_V2_FLIGHT_H

#include "planner/v2/cells.h"

enum { MV_FULL_THRUST = 8 /* steps for which the jump key lifts him */ };

typedef struct mv_flight {
    bool clears;  /* he lands, or gets past a pit */
    bool is_safe; /* he lands, with room to jump again before the next pit */
    bool has_refuge;
    float refuge; /* the x of the last ground that he passes over, a little back from its end */
} mv_flight;

/* `pace` and `drop` are his latest move, and `thrust` the steps of lift to come. */
mv_flight mv_flight_of(const mv_cells *cells, float pace, float drop, int thrust, int direction);
/* A run to x = `edge`, and a full jump from there. */
mv_flight mv_flight_from_edge(const mv_cells *cells, float pace, float edge, int direction);

#endif
