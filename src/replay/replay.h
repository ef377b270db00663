/* One self-contained HTML page that plays back an agent on every level of a suite. */
#ifndef MV_REPLAY_REPLAY_H
#define MV_REPLAY_REPLAY_H

#include "genome/encoding.h"
#include "marevo/suite.h"

/* Of all levels together, if each ran to its time limit. */
enum { MV_MAX_REPLAY_STEPS = 1000000 };

/* How every page starts. */
#define MV_REPLAY_SIGNATURE "<!doctype html>\n<!-- marevo replay -->\n"

typedef struct mv_replay {
    const mv_genome *genome;
    const char *name; /* of the agent; any text */
    int generation;   /* that the genome is from, or -1 */
    const mv_suite *suite;
    int32_t level_seed;
    const mv_agent *agent; /* plays in place of the genome, unless it is NULL */
} mv_replay;

/* Plays the suite and writes the page. The caller checks the file for errors. */
mv_status mv_replay_write(const mv_replay *replay, FILE *file, mv_error *error);

#endif
