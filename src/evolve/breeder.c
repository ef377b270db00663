#include "evolve/breeder.h"

#include "agent/rule_set.h"
#include "agent/table.h"

const mv_breeder *mv_breeder_of(const mv_agent_kind *kind)
{
    return kind->vocabulary ? &mv_rule_breeder : kind == &mv_agent_table ? &mv_table_breeder : NULL;
}

unsigned mv_breeder_uses(const mv_agent_kind *kind)
{
    if (kind->vocabulary)
        return MV_USES_RULES | (kind->vocabulary->actions ? 0 : MV_USES_KEYS);
    return MV_USES_SWAPS | MV_USES_KEYS;
}
