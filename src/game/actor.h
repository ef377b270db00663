/* How everything but Mario is born, moves and dies. */
#ifndef MV_GAME_ACTOR_H
#define MV_GAME_ACTOR_H

#include "game/step.h"

mv_actor mv_actor_new(mv_kind kind, float x, float y, int facing);
/* The walker or plant of the spawn point (x, row). */
mv_actor mv_actor_spawned(mv_kind kind, int x, int row, int facing);

/* The actor makes its first move at once, and is listed at the end of the step. */
void mv_actor_bear(mv_step *step, mv_actor actor);
void mv_actor_move(mv_step *step, mv_actor *actor);

static inline void mv_actor_remove(mv_step *step, mv_actor *actor)
{
    actor->leaving = true;
    step->anyone_leaving = true;
}

void mv_actor_squash(mv_step *step, mv_actor *actor);
void mv_actor_tumble(mv_step *step, mv_actor *actor, float vx, float vy);
void mv_actor_knock_out(mv_step *step, mv_actor *actor, int direction);

#endif
