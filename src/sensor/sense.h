/* Reading all built-in sensors, once a step. */
#ifndef MV_SENSOR_SENSE_H
#define MV_SENSOR_SENSE_H

#include "sensor/built_in.h"

void mv_sense_built_in(mv_sense_memory *memory, const mv_observation *seen, mv_readings *readings);

#endif
