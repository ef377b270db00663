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
    bool is_still;                /* all but Mario */
    float nearest;                /* the least that an actor is beside him, before he moves */
    uint8_t armed[MV_MAX_ACTORS]; /* the shells and fireballs that may hit, by index */
} mv_step;

/* A step in two halves, of which the first does not depend on the keys. So searches can share it:
 * copy the state, with the newborn behind its actors, and the step. */
void mv_step_begin(mv_step *step, mv_state *state, mv_terrain terrain);
void mv_step_end(mv_step *step, mv_keys keys);
/* The end of a step in which Mario is out of everything's way, and does not move. */
void mv_step_end_without_mario(mv_step *step);

#endif
