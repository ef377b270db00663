/* Playing reflex rules. */
#ifndef MV_GENOME_REFLEX_AGENT_H
#define MV_GENOME_REFLEX_AGENT_H

#include "genome/rule.h"

mv_status mv_reflex_make(const mv_genome *genome, mv_agent *agent, mv_error *error);
void mv_reflex_explain(const void *self, const void *memory, mv_decision_trace *trace);

void mv_reflex_peek(void *self, mv_choice *choice);

#endif
