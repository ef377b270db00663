#include "genome/operators.h"

#include "genome/rule_set.h"
#include "genome/table.h"

const mv_operators *mv_operators_of(const mv_encoding *encoding)
{
    return encoding->vocabulary             ? &mv_rule_operators
           : encoding->rule_format          ? &mv_reflex_operators
           : encoding == &mv_table_encoding ? &mv_table_operators
                                            : NULL;
}

unsigned mv_operators_use(const mv_encoding *encoding)
{
    if (encoding->vocabulary)
        return MV_USES_RULES | MV_USES_DONT_CARE |
               (encoding->vocabulary->actions ? 0 : MV_USES_KEYS);
    if (encoding->rule_format)
        return MV_USES_RULES | MV_USES_SENSORS | (encoding->plans ? MV_USES_PLANNER : 0);
    return MV_USES_SWAPS | MV_USES_KEYS;
}
