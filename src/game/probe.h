/* The probes of one part of a move, made one by one and with all their effects. */
#ifndef MV_GAME_PROBE_H
#define MV_GAME_PROBE_H

#include "game/step.h"

typedef enum mv_manner {
    MV_PLAIN,
    MV_WARY,       /* treats the edge of its floor as a wall */
    MV_BATTERING,  /* bumps what blocks it sideways */
    MV_AS_MARIO,   /* takes coins, bumps with his head, slides on walls */
    MV_REHEARSING, /* moves as Mario does, but leaves the terrain as it is */
} mv_manner;

typedef struct mv_collider {
    mv_terrain terrain;
    mv_step *step; /* NULL when rehearsing */
    mv_body *body;
    float half_width, height;
    mv_manner manner;
    mv_mario *mario; /* whose body it is, for the last two manners */
} mv_collider;

typedef enum mv_wall {
    MV_NO_WALL,
    MV_LOW_WALL,
    MV_SHEER_WALL /* at head, waist and feet */
} mv_wall;

/* Column `ahead`, with the body at `x`. */
mv_wall mv_probe_sideways(mv_collider s, float x, int ahead);
/* Each returns whether the body is blocked. */
bool mv_probe_up(mv_collider s, int row);
bool mv_probe_down(mv_collider s, int feet, int under);

#endif
