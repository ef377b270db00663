/* Eight numbers at once, by AVX2. Code that uses them stands beside plain code with the same
 * results, and runs only where mv_has_lanes() says so. */
#ifndef MV_BASE_LANES_H
#define MV_BASE_LANES_H

#include <stdbool.h>
#include <stdint.h>

enum { MV_LANES = 8 };

/* A comparison gives -1 in the lanes where it holds and 0 in the rest, and a truth is kept so too.
 * Their alignment is no more than malloc() gives. */
typedef int32_t mv_ints __attribute__((vector_size(4 * MV_LANES), aligned(8)));
typedef float mv_floats __attribute__((vector_size(4 * MV_LANES), aligned(8)));

#if defined(__x86_64__) && !defined(MV_WITHOUT_LANES)
#define MV_WITH_LANES
#endif

static inline bool mv_has_lanes(void)
{
#ifdef MV_WITH_LANES
    return __builtin_cpu_supports("avx2");
#else
    return false;
#endif
}

#ifdef MV_WITH_LANES
#include <immintrin.h>

#define MV_IN_LANES __attribute__((target("avx2")))
#define MV_LANES_INLINE static inline __attribute__((always_inline, target("avx2")))

/* Runs a statement for each lane in which a truth holds. */
// NOLINTBEGIN(bugprone-macro-parentheses): it declares `lane`
#define MV_FOR_LANES(lane, truth)                        \
    for (unsigned rest_ = mv_lane_bits(truth), lane = 0; \
         rest_ && ((lane) = (unsigned)__builtin_ctz(rest_), true); rest_ &= rest_ - 1)
// NOLINTEND(bugprone-macro-parentheses)

MV_LANES_INLINE unsigned mv_lane_bits(mv_ints truth)
{
    return (unsigned)_mm256_movemask_ps((__m256)truth);
}

MV_LANES_INLINE mv_ints mv_first_lanes(int count)
{
    return (mv_ints){0, 1, 2, 3, 4, 5, 6, 7} < count;
}

MV_LANES_INLINE mv_ints mv_ints_of(int value)
{
    return (mv_ints)_mm256_set1_epi32(value);
}

MV_LANES_INLINE mv_floats mv_floats_of(float value)
{
    return _mm256_set1_ps(value);
}

MV_LANES_INLINE mv_floats mv_to_floats(mv_ints values)
{
    return __builtin_convertvector(values, mv_floats);
}

MV_LANES_INLINE mv_ints mv_to_ints(mv_floats values)
{
    return __builtin_convertvector(values, mv_ints);
}

MV_LANES_INLINE mv_floats mv_select(mv_ints truth, mv_floats then, mv_floats otherwise)
{
    return _mm256_blendv_ps(otherwise, then, (__m256)truth);
}

MV_LANES_INLINE mv_ints mv_select_ints(mv_ints truth, mv_ints then, mv_ints otherwise)
{
    return (mv_ints)mv_select(truth, (mv_floats)then, (mv_floats)otherwise);
}

/* 0 where the truth does not hold. */
MV_LANES_INLINE mv_floats mv_only(mv_ints truth, mv_floats values)
{
    return (mv_floats)(truth & (mv_ints)values);
}

MV_LANES_INLINE mv_floats mv_magnitudes(mv_floats values)
{
    return _mm256_andnot_ps(_mm256_set1_ps(-0.0F), values);
}

MV_LANES_INLINE mv_floats mv_greater(mv_floats a, mv_floats b)
{
    return _mm256_max_ps(a, b);
}

MV_LANES_INLINE mv_floats mv_lesser(mv_floats a, mv_floats b)
{
    return _mm256_min_ps(a, b);
}

MV_LANES_INLINE mv_ints mv_at_least(mv_ints values, int least)
{
    return (mv_ints)_mm256_max_epi32((__m256i)values, _mm256_set1_epi32(least));
}

MV_LANES_INLINE mv_ints mv_at_most(mv_ints values, int most)
{
    return (mv_ints)_mm256_min_epi32((__m256i)values, _mm256_set1_epi32(most));
}

/* 1 << places, and 0 for a negative number of them. */
MV_LANES_INLINE mv_ints mv_bits_at(mv_ints places)
{
    return (mv_ints)_mm256_sllv_epi32(_mm256_set1_epi32(1), (__m256i)places);
}

/* Entries of a table of 32. Shuffles find them in a third of the time that a gather takes. */
MV_LANES_INLINE mv_ints mv_look_up(const mv_ints table[4], mv_ints index)
{
    mv_ints found[4];
    for (int i = 0; i < 4; i++)
        found[i] = (mv_ints)_mm256_permutevar8x32_epi32((__m256i)table[i], (__m256i)index);
    const mv_ints is_odd = index << 28, is_high = index << 27; /* only their signs count */
    return mv_select_ints(is_high, mv_select_ints(is_odd, found[3], found[2]),
                          mv_select_ints(is_odd, found[1], found[0]));
}
#endif

#endif
