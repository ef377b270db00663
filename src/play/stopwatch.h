/* How long an agent takes to decide. */
#ifndef MV_PLAY_STOPWATCH_H
#define MV_PLAY_STOPWATCH_H

#include "marevo/evaluator.h"

enum { MV_TIMING_BINS = 1024 };

/* Times are in nanoseconds. Starts as {0}. */
typedef struct mv_timing {
    int64_t least, most;
    int64_t decisions, total, over_limit;
    int64_t bins[MV_TIMING_BINS]; /* 32 for each doubling, so a median is good to 2% */
} mv_timing;

void mv_timing_add(mv_timing *timing, int64_t nanoseconds);
void mv_timing_merge(mv_timing *into, const mv_timing *from);
double mv_timing_median(const mv_timing *timing);

typedef struct mv_stopwatch {
    mv_agent agent;
    mv_timing *timing;
} mv_stopwatch;

/* An agent that plays as the stopwatch's does, and is timed. It borrows the stopwatch. */
mv_agent mv_stopwatch_agent(mv_stopwatch *stopwatch);

#endif
