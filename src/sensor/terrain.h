/* Pits, walls, the ground, and where Mario would come down. */
#ifndef MV_SENSOR_TERRAIN_H
#define MV_SENSOR_TERRAIN_H

#include "sensor/sensing.h"

void mv_look_at_terrain(mv_sensing *s, const mv_observation *seen);

void mv_sense_pit(mv_sensing *s);
void mv_sense_walls(mv_sensing *s);
void mv_sense_ground(mv_sensing *s);
void mv_sense_headroom(mv_sensing *s);
void mv_sense_arc(mv_sensing *s);
void mv_sense_landing(mv_sensing *s);
void mv_sense_reach(mv_sensing *s);
void mv_sense_brake(mv_sensing *s);

static inline const mv_arc *mv_arc_of(mv_sensing *s)
{
    if (s->unread >> MV_SENSE_LANDING_DISTANCE & 1)
        mv_sense_arc(s);
    return &s->arc;
}

#endif
