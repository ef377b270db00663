#include "genome/operators.h"

#include "genome/rule_set.h"
#include "genome/table.h"

const mv_operators *mv_operators_of(const mv_encoding *encoding)
{
    return encoding->vocabulary             ? &mv_rule_operators
           : encoding == &mv_table_encoding ? &mv_table_operators
                                            : NULL;
}

unsigned mv_operators_use(const mv_encoding *encoding)
{
    if (encoding->vocabulary)
        return MV_USES_RULES | (encoding->vocabulary->actions ? 0 : MV_USES_KEYS);
    return MV_USES_SWAPS | MV_USES_KEYS;
}
