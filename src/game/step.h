/* One step of the game. */
#ifndef MV_GAME_STEP_H
#define MV_GAME_STEP_H

#include "game/state.h"

/* Advances a running state. It allocates nothing, and changes only the state and the terrain. */
void mv_state_step(mv_state *state, mv_terrain terrain, mv_keys keys);

/* What the parts of a step share. */
typedef struct mv_step {
    mv_state *state;
    mv_terrain terrain;
    int newborn;   /* they wait in state->actors, behind the listed ones */
    int fireballs; /* listed, and not leaving, when the step began */
    int armed_count;
    bool anyone_leaving;
    uint8_t armed[MV_MAX_ACTORS]; /* the shells and fireballs that may hit, by index */
} mv_step;

#endif
