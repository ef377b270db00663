/* How long an agent takes to decide. */
#ifndef MV_PLAY_STOPWATCH_H
#define MV_PLAY_STOPWATCH_H

#include "marevo/evaluator.h"

enum { MV_TIMING_BINS = 1024 };

/* Times are in nanoseconds. It starts as {0}, and is all counts, so that it can be summed. */
typedef struct mv_timing {
    int64_t decisions, total, over_limit;
    int64_t bins[MV_TIMING_BINS]; /* 32 for each doubling, so each is 3% wide */
} mv_timing;

void mv_timing_add(mv_timing *timing, int64_t nanoseconds);
mv_decision_times mv_timing_summary(const mv_timing *timing);

typedef struct mv_stopwatch {
    mv_agent agent;
    mv_timing *timing;
} mv_stopwatch;

/* An agent that plays as the stopwatch's does, and is timed. It borrows the stopwatch. */
mv_agent mv_stopwatch_agent(mv_stopwatch *stopwatch);

#endif
