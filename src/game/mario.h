/* How Mario moves. */
#ifndef MV_GAME_MARIO_H
#define MV_GAME_MARIO_H

#include "game/step.h"

enum { MV_FALLEN_Y = 256 };
enum { MV_JUMP_STEPS = 7, MV_WALL_JUMP_STEPS = 6, MV_WALL_JUMP_PUSH = 6 };
#define MV_JUMP_THRUST (-1.9F)

mv_mario mv_mario_new(mv_mode mode);
void mv_mario_move(mv_step *step, mv_keys keys);
/* The same motion with no effect on anything else, for planners. */
void mv_mario_rehearse(mv_mario *mario, mv_terrain terrain, mv_keys keys);
/* The part of it that takes him through the tiles. */
void mv_mario_probe_way(mv_mario *mario, mv_terrain terrain);

/* Off the top of an actor of the given height at `y`. */
void mv_mario_bounce(mv_step *step, float y, float height);
void mv_mario_rehearse_bounce(mv_mario *mario, mv_terrain terrain, float y, float height);

static inline bool mv_mario_comes_from_above(const mv_mario *mario, float actor_y)
{
    return mario->body.vy > 0 && mario->body.y - actor_y <= 0 &&
           !(mario->on_ground && mario->was_on_ground);
}

#endif
