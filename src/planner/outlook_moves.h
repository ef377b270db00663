/* The moves that the outlook follows. outlook.c follows one at a time, and outlook_lanes.c all side
 * by side, with the same results. */
#ifndef MV_PLANNER_OUTLOOK_MOVES_H
#define MV_PLANNER_OUTLOOK_MOVES_H

#include "planner/outlook_state.h"

enum { RUN, LEAP, BRAKE, BACK_JUMP, COAST, HOP };
enum { AT_ONCE, WITH_LEAP, WITH_HOP, WITH_BRAKING, WITH_COASTING };
enum { STEPS_ON_THE_GROUND = 8, STEPS_AFTER_LANDING = 2, STEPS_TO_CROSS = 64, NEVER = 1000 };
enum { NEAR_LEDGE = 56, FAR_SHORT = 200, FALLEN_Y = MV_ROWS * MV_CELL - MV_CELL / 2 }; /* pixels */
enum { RIGHT = MV_KEY_RIGHT | MV_KEY_SPEED, LEFT = MV_KEY_LEFT | MV_KEY_SPEED };

static const int32_t keys_of[MV_LANES] = {RIGHT, RIGHT | MV_KEY_JUMP, LEFT, LEFT | MV_KEY_JUMP,
                                          0,     MV_KEY_JUMP};
static const int32_t opening_keys[MV_LANES] = {0, RIGHT | MV_KEY_JUMP, RIGHT | MV_KEY_JUMP, LEFT,
                                               0};
static const int32_t opening_steps[MV_LANES] = {0, STEPS_TO_CROSS, 1, 16, 4};

static inline mv_terrain terrain_of(mv_outlook *o)
{
    return (mv_terrain){o->columns, o->first_column, o->first_column + MV_OUTLOOK_COLUMNS - 1};
}

/* Works out one more step of its path. */
void mv_outlook_move_enemy(mv_outlook *o, mv_outlook_enemy *e);

/* While he is further from where it is, he cannot touch it after so many earlier steps. */
static inline float range_of(const mv_outlook_enemy *e, int step)
{
    return e->reach + __builtin_fabsf(e->body.vx) * (float)(step + 1 - e->steps);
}

#ifdef MV_WITH_LANES
/* Each goes on with all, but only until the one that is asked for has ended. */
MV_IN_LANES void mv_outlook_follow_in_lanes(mv_outlook *o, int move);
MV_IN_LANES float mv_outlook_follow_to_pit_in_lanes(mv_outlook *o, int opening);
#endif

#endif
