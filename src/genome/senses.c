#include "genome/senses.h"

#include "genome/reflex/body.h"
#include "genome/rule_set.h"

mv_status mv_senses_borrow(const mv_encoding *encoding, mv_agent *agent, mv_error *error)
{
    if (encoding->reflex)
        return mv_agent_borrow(&(mv_genome){encoding}, agent, error);
    if (encoding->vocabulary && encoding->vocabulary->senses_alone)
        return MV_OK;
    return MV_REFUSE(error,
                     "%s has no sensors that work without its own actions; take v1, v2 or reflex",
                     encoding->name);
}

void mv_senses_read(const mv_encoding *encoding, const mv_agent *agent, const void *memory,
                    const mv_observation *seen, mv_readings *readings)
{
    if (encoding->reflex) {
        mv_decision_trace trace;
        encoding->operations->explain(agent->self, memory, &trace);
        *readings = trace.readings;
        return;
    }
    const mv_situation situation = encoding->vocabulary->sense(NULL, NULL, seen);
    for (int i = 0; i < MV_MAX_CONDITIONS; i++)
        readings->of[i] = situation >> (2 * i) & (MV_MAX_VALUES - 1);
}

void mv_senses_note_keys(const mv_encoding *encoding, void *memory, mv_keys keys)
{
    if (mv_encoding_senses(encoding))
        mv_body_note_keys(memory, keys);
}
