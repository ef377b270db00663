/* Keys that are given in advance: a digit in base 32 for each step after the first. */
#ifndef MV_REPLAY_SCRIPT_H
#define MV_REPLAY_SCRIPT_H

#include "genome/encoding.h"

mv_status mv_script_check(const char *digits, mv_error *error);
/* Presses the keys in every episode, and then none. It borrows the digits, which must be sound. */
mv_agent mv_script_agent(const char *digits);
/* What a replay shows for it: a genome with no rules. */
extern const mv_genome mv_script_genome;

#endif
