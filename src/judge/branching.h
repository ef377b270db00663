/* One terrain that serves every node of a search. A node names its version, which is a chain of
 * changed columns back to the start, and the terrain is rewound and wound on to match. */
#ifndef MV_JUDGE_BRANCHING_H
#define MV_JUDGE_BRANCHING_H

#include "game/world.h"

enum { MV_FIRST_VERSION = 0, MV_NO_VERSION = -1 };

typedef struct mv_branching mv_branching;

/* Leaves out the coins, which change nothing that matters to a win. NULL if there is no memory. */
mv_branching *mv_branching_new(const mv_world *start);
void mv_branching_free(mv_branching *branching);

/* Steps a state on a version of the terrain, and returns the version that follows; or
 * MV_NO_VERSION if there is no room for it. */
int mv_branching_step(mv_branching *branching, int version, mv_state *state, mv_keys keys);
/* The same for versions in which the same cells block. */
uint32_t mv_branching_shape(const mv_branching *branching, int version);

#endif
