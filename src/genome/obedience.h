/* Which rule an agent obeys. That is the one that matches, except while its planner sees through
 * what an earlier one began. Whoever watches keeps this, so that play pays nothing for it. */
#ifndef MV_GENOME_OBEDIENCE_H
#define MV_GENOME_OBEDIENCE_H

#include "genome/encoding.h"

/* Starts as {0} in each episode. */
typedef struct mv_obedience {
    int rule, action; /* as in a trace */
    mv_decision_trace latest;
} mv_obedience;

/* Call it after every decision. */
void mv_obedience_follow(mv_obedience *obedience, const mv_encoding *encoding,
                         const mv_agent *agent, const void *memory);

static inline bool mv_conduct_sees_through(mv_conduct conduct)
{
    return conduct == MV_KEEPING_GOAL || conduct == MV_FINISHING_JUMP;
}

static inline bool mv_conduct_falls_back(mv_conduct conduct)
{
    return conduct != MV_AS_TOLD && !mv_conduct_sees_through(conduct);
}

/* Such as "keeping_goal". */
const char *mv_conduct_name(mv_conduct conduct);

#endif
