/* An episode as text, a line for each step (docs/watching.md). */
#ifndef MV_REPLAY_TRACE_H
#define MV_REPLAY_TRACE_H

#include "genome/encoding.h"
#include "level/start.h"

typedef struct mv_trace {
    mv_episode_spec spec;
    const mv_genome *genome; /* who plays, or else */
    const char *keys;        /* a key mask in base 32 for each step after the first */
    bool view, explain, events;
} mv_trace;

mv_status mv_trace_write(const mv_trace *trace, FILE *file, mv_error *error);

#endif
