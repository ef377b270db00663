/* Reading the built-in sensors. Most are worked out only when they are asked for. */
#ifndef MV_SENSOR_SENSE_H
#define MV_SENSOR_SENSE_H

#include "sensor/sensing.h"

/* Call it once at every step. It reads what Mario feels of himself, and the nearest enemy. */
void mv_sense_look(mv_sensing *sensing, mv_sense_memory *memory, const mv_observation *seen);

/* Whether that call reads the sensor, or leaves it to the caller. */
static inline bool mv_sense_is_free(int sensor)
{
    return !(MV_ASKED_SENSORS >> sensor & 1);
}

/* These two go by the latest look, even if the world has moved on. */
void mv_sense_work_out(mv_sensing *sensing, int sensor);
void mv_sense_all(mv_sensing *sensing);

static inline uint8_t mv_sense_read(mv_sensing *sensing, int sensor)
{
    if (sensing->unread >> sensor & 1)
        mv_sense_work_out(sensing, sensor);
    return sensing->readings.of[sensor];
}

#endif
