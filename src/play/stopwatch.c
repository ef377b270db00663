#include "play/stopwatch.h"

#include <math.h>

#include "base/clock.h"
#include "base/util.h"

enum { FINE_BITS = 5, FINE_BINS = 1 << FINE_BITS };

static int bin_of(int64_t nanoseconds)
{
    const int shift = mv_max(0, 63 - __builtin_clzll((uint64_t)nanoseconds | 1) - FINE_BITS);
    return mv_min(shift * FINE_BINS + (int)(nanoseconds >> shift), MV_TIMING_BINS - 1);
}

/* In seconds, at a part of the way through the bin. */
static double time_in(int bin, double part)
{
    const int shift = mv_max(0, bin / FINE_BINS - 1);
    return ldexp(bin - shift * FINE_BINS + part, shift) / 1e9;
}

void mv_timing_add(mv_timing *timing, int64_t nanoseconds)
{
    timing->decisions++;
    timing->total += nanoseconds;
    timing->over_limit += nanoseconds > MV_DECISION_LIMIT_MS * INT64_C(1000000);
    timing->bins[bin_of(nanoseconds)]++;
}

/* Of the decision with that place in order of time, from 1. */
static int bin_with(const mv_timing *timing, int64_t place)
{
    int bin = 0;
    for (int64_t seen = timing->bins[0]; seen < place;)
        seen += timing->bins[++bin];
    return bin;
}

mv_decision_times mv_timing_summary(const mv_timing *timing)
{
    const int64_t count = timing->decisions;
    if (count == 0)
        return (mv_decision_times){0};
    return (mv_decision_times){count,
                               timing->over_limit,
                               time_in(bin_with(timing, 1), 0),
                               (double)timing->total / (double)count / 1e9,
                               time_in(bin_with(timing, (count + 1) / 2), 0.5),
                               time_in(bin_with(timing, count), 1)};
}

static mv_keys decide(void *self, void *memory, const mv_observation *seen)
{
    const mv_stopwatch *stopwatch = self;
    const int64_t start = mv_clock_nanoseconds();
    const mv_keys keys = stopwatch->agent.decide(stopwatch->agent.self, memory, seen);
    mv_timing_add(stopwatch->timing, mv_clock_nanoseconds() - start);
    return keys;
}

mv_agent mv_stopwatch_agent(mv_stopwatch *stopwatch)
{
    /* Not timeless: a skipped cycle would leave its decisions out of the figures. */
    return (mv_agent){decide, stopwatch, stopwatch->agent.memory_size, .timeless = false};
}
