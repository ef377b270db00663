/* Small helpers that C lacks. */
#ifndef MV_BASE_UTIL_H
#define MV_BASE_UTIL_H

#include <stddef.h>
#ifdef __SSE__
#include <xmmintrin.h>
#endif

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
    return _mm_cvtss_f32(
        _mm_min_ps(_mm_max_ps(_mm_set1_ps(value), _mm_set1_ps(least)), _mm_set1_ps(most)));
#else
    return value < least ? least : value > most ? most : value;
#endif
}

#endif
