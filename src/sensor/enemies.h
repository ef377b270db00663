/* The enemies that matter: the nearest, the next ahead, and those on Mario's arc. */
#ifndef MV_SENSOR_ENEMIES_H
#define MV_SENSOR_ENEMIES_H

#include "sensor/sensing.h"

void mv_sense_enemies(const mv_sensing *s, const mv_arc *arc, mv_sense_memory *memory);

#endif
