/* The generator of java.util.Random, which the benchmark's levels are drawn from. */
#ifndef MV_LEVEL_JAVA_RANDOM_H
#define MV_LEVEL_JAVA_RANDOM_H

#include <stdint.h>

#define MV_JAVA_MULTIPLIER UINT64_C(0x5DEECE66D)

typedef struct mv_java_random {
    uint64_t state;
} mv_java_random;

static inline mv_java_random mv_java_random_seeded(int32_t seed)
{
    return (mv_java_random){(uint64_t)(int64_t)seed ^ MV_JAVA_MULTIPLIER};
}

static inline uint32_t mv_java_random_bits(mv_java_random *random, int count)
{
    random->state = (random->state * MV_JAVA_MULTIPLIER + 11) & ((UINT64_C(1) << 48) - 1);
    return (uint32_t)(random->state >> (48 - count));
}

static inline int32_t mv_java_random_any(mv_java_random *random)
{
    return (int32_t)mv_java_random_bits(random, 32);
}

static inline int mv_java_random_below(mv_java_random *random, int bound)
{
    const uint32_t n = (uint32_t)bound;
    if ((n & (n - 1)) == 0)
        return (int)(((uint64_t)n * mv_java_random_bits(random, 31)) >> 31);
    for (;;) {
        const uint32_t bits = mv_java_random_bits(random, 31);
        if (bits - bits % n + n - 1 <= INT32_MAX)
            return (int)(bits % n);
    }
}

#endif
