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

static double middle_of(int bin)
{
    const int shift = mv_max(0, bin / FINE_BINS - 1);
    return ldexp(bin - shift * FINE_BINS + 0.5, shift) - 0.5;
}

static void widen(mv_timing *timing, int64_t least, int64_t most)
{
    if (timing->decisions == 0 || least < timing->least)
        timing->least = least;
    if (most > timing->most)
        timing->most = most;
}

void mv_timing_add(mv_timing *timing, int64_t nanoseconds)
{
    widen(timing, nanoseconds, nanoseconds);
    timing->decisions++;
    timing->total += nanoseconds;
    timing->over_limit += nanoseconds > MV_DECISION_LIMIT_MS * INT64_C(1000000);
    timing->bins[bin_of(nanoseconds)]++;
}

void mv_timing_merge(mv_timing *into, const mv_timing *from)
{
    if (from->decisions == 0)
        return;
    widen(into, from->least, from->most);
    into->decisions += from->decisions;
    into->total += from->total;
    into->over_limit += from->over_limit;
    for (int bin = 0; bin < MV_TIMING_BINS; bin++)
        into->bins[bin] += from->bins[bin];
}

double mv_timing_median(const mv_timing *timing)
{
    int bin = 0;
    for (int64_t seen = timing->bins[0]; 2 * seen < timing->decisions;)
        seen += timing->bins[++bin];
    return middle_of(bin);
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
