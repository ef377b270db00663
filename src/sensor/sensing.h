/* What the built-in sensors are worked out from, during one step. */
#ifndef MV_SENSOR_SENSING_H
#define MV_SENSOR_SENSING_H

#include "base/util.h"
#include "sensor/built_in.h"

#define MV_SENSOR_RANGE(id, name, unit, least, most, sentence) \
    MV_LEAST_##id = (least), MV_MOST_##id = (most),
enum { MV_FOR_EACH_SENSOR(MV_SENSOR_RANGE) MV_OUT_OF_VIEW = 1000 };

/* A bit for each sensor that is worked out when it is asked for. */
#define MV_ASKED_SENSORS \
    ((UINT64_C(1) << MV_SENSE_ENEMY_DX) - (UINT64_C(1) << MV_SENSE_PIT_DISTANCE))

enum { MV_SENSED_LANES = 16 }; /* one more than the columns, so that loops over them vectorise */

/* The columns round Mario. A set of rows or of columns has a bit for each. */
typedef struct mv_sensed_terrain {
    uint16_t solid[MV_SENSED_LANES], floors[MV_SENSED_LANES];
    unsigned pits;
    int row; /* of his feet */
    bool is_generated;
    float left; /* of the first column, from Mario */
} mv_sensed_terrain;

/* The parabola that Mario is on, or on the ground that of a full jump from there: after t steps he
 * has risen by t * (lift - t). It is a rule of thumb, blind to keys, walls and ceilings. */
typedef struct mv_arc {
    float lift;
    float steps;                /* until it comes down to the ground */
    float landing_x, landing_y; /* from Mario, rightward and upward */
} mv_arc;

typedef struct mv_sensing {
    mv_readings readings; /* those past MV_BUILT_IN_SENSORS are the caller's to fill in */
    uint64_t unread;      /* a bit for each that has yet to be worked out */
    mv_seen_mario mario;
    float speed_x, speed_y; /* rightward and upward */
    mv_sensed_terrain terrain;
    mv_arc arc; /* worked out with landing_distance */
    int enemy_count;
    mv_position enemies[MV_MAX_ACTORS]; /* in view; from Mario, rightward and upward */
} mv_sensing;

MV_INLINE void mv_report(mv_sensing *s, int sensor, int value, int least, int most)
{
    s->readings.of[sensor] = (uint8_t)(mv_clamp(value, least, most) - least);
    s->unread &= ~(MV_ASKED_SENSORS & UINT64_C(1) << sensor);
}

/* A value past the sensor's range reads as the range's end. */
#define MV_REPORT(sensing, id, value) \
    mv_report(sensing, MV_SENSE_##id, (int)(value), MV_LEAST_##id, MV_MOST_##id)

#endif
