#include "sensor/condition.h"

int mv_condition_value_count(const mv_condition *condition)
{
    int count = 0;
    while (count < MV_MAX_VALUES && condition->phrases[count])
        count++;
    return count;
}
