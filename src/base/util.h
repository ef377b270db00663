/* Small helpers that C lacks. */
#ifndef MV_BASE_UTIL_H
#define MV_BASE_UTIL_H

#include <stddef.h>

#define MV_COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* For hot functions whose constant arguments must be folded into each caller. */
#define MV_INLINE static inline __attribute__((always_inline))

/* For a hot function that should take in all that it calls. */
#define MV_FLAT __attribute__((flatten))

/* For the rare path of a hot function, which it would otherwise burden. */
#define MV_APART __attribute__((noinline))

#define MV_RARELY(condition) __builtin_expect(condition, 0)

static inline int mv_min(int a, int b)
{
    return a < b ? a : b;
}

static inline int mv_max(int a, int b)
{
    return a > b ? a : b;
}

static inline int mv_clamp(int value, int least, int most)
{
    return mv_min(mv_max(value, least), most);
}

/* Compilers turn the plain form into branches, which are hard to foresee. */
static inline float mv_clamp_float(float value, float least, float most)
{
#ifdef __SSE__
    typedef float four __attribute__((vector_size(16)));
    return __builtin_ia32_minss(__builtin_ia32_maxss((four){value}, (four){least}),
                                (four){most})[0];
#else
    return value < least ? least : value > most ? most : value;
#endif
}

#endif
