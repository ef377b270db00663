/* Wall time, for reports and for stopping. No result may depend on it. */
#ifndef MV_BASE_CLOCK_H
#define MV_BASE_CLOCK_H

#include <stdint.h>
#include <time.h>

static inline int64_t mv_clock_read(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static inline int64_t mv_clock_nanoseconds(void)
{
    return mv_clock_read(CLOCK_MONOTONIC);
}

static inline double mv_clock_seconds(void)
{
    return (double)mv_clock_nanoseconds() * 1e-9;
}

#endif
