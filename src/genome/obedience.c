#include "genome/obedience.h"

void mv_obedience_follow(mv_obedience *obedience, const mv_encoding *encoding,
                         const mv_agent *agent, const void *memory)
{
    mv_agent_explain(encoding, agent, memory, &obedience->latest);
    if (mv_conduct_sees_through(obedience->latest.route.conduct))
        return;
    obedience->rule = obedience->latest.rule;
    obedience->action = obedience->latest.action;
}

const char *mv_conduct_name(mv_conduct conduct)
{
    static const char *const names[MV_CONDUCTS] = {
        "as_told", "keeping_goal", "finishing_jump", "nothing_to_do", "over_pit", "escaping_pit",
    };
    return names[conduct];
}
