/* What the built-in sensors share during one step. */
#ifndef MV_SENSOR_SENSING_H
#define MV_SENSOR_SENSING_H

#include "base/util.h"
#include "sensor/built_in.h"

#define MV_SENSOR_RANGE(id, name, unit, least, most, sentence) \
    MV_LEAST_##id = (least), MV_MOST_##id = (most),
enum { MV_FOR_EACH_SENSOR(MV_SENSOR_RANGE) MV_OUT_OF_VIEW = 1000 };

typedef struct mv_sensing {
    const mv_observation *seen;
    mv_readings *readings;
    mv_seen_mario mario;
    float speed_x, speed_y; /* rightward and upward */
} mv_sensing;

/* A value past the sensor's range reads as the range's end. */
#define MV_REPORT(sensing, id, value)         \
    ((sensing)->readings->of[MV_SENSE_##id] = \
         (uint8_t)(mv_clamp((int)(value), MV_LEAST_##id, MV_MOST_##id) - MV_LEAST_##id))

/* The parabola that Mario is on, or on the ground that of a full jump from there: after t steps he
 * has risen by t * (lift - t). It is a rule of thumb, blind to keys, walls and ceilings. */
typedef struct mv_arc {
    float lift;
    float steps;                /* until it comes down to the ground */
    float landing_x, landing_y; /* from Mario, rightward and upward */
} mv_arc;

#endif
