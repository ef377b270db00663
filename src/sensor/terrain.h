/* Pits, walls, the ground, and where Mario would come down. */
#ifndef MV_SENSOR_TERRAIN_H
#define MV_SENSOR_TERRAIN_H

#include "sensor/sensing.h"

mv_arc mv_sense_terrain(const mv_sensing *s);

#endif
