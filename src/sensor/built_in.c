#include "sensor/built_in.h"

#define ROW(id, name, unit, least, most, sentence) {name, unit, least, most, sentence},
const mv_sensor mv_built_in_sensors[MV_ALL_SENSORS] = {
    MV_FOR_EACH_SENSOR(ROW) MV_FOR_EACH_PLANNER_SENSOR(ROW) MV_FOR_EACH_OUTLOOK_SENSOR(ROW)
        MV_FOR_EACH_MOVE_SENSOR(ROW)};
