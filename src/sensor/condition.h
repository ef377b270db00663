/* What a rule can ask about: conditions, each with a few values. */
#ifndef MV_SENSOR_CONDITION_H
#define MV_SENSOR_CONDITION_H

#include <stdint.h>

enum { MV_MAX_CONDITIONS = 16, MV_MAX_VALUES = 4 };

typedef struct mv_condition {
    const char *name;
    const char *phrases[MV_MAX_VALUES]; /* what each value means; as many as there are values */
} mv_condition;

/* The values of all conditions, two bits each. */
typedef uint32_t mv_situation;

static inline mv_situation mv_sensed(int condition, unsigned value)
{
    return value << (2 * condition);
}

int mv_condition_value_count(const mv_condition *condition);

#endif
