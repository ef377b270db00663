/* All chance derives from (run seed, generation, purpose). No generator's state is carried from
 * one generation to the next, so a run can go on from its file alone. */
#ifndef MV_EVOLVE_CHANCE_H
#define MV_EVOLVE_CHANCE_H

#include <gsl/gsl_rng.h>
#include <stdbool.h>

#include "base/hash.h"

/* The numbers are part of the results. */
typedef enum mv_purpose {
    MV_FOR_LEVEL_SEEDS = 1,
    MV_FOR_RANDOM_GENOMES = 2,
    MV_FOR_SELECTION = 3,
    MV_FOR_VARIATION = 4,
    MV_FOR_REPEATS = 5,
} mv_purpose;

static inline uint64_t mv_chance_derive(uint64_t seed, int generation, mv_purpose purpose)
{
    return mv_hash_word(mv_hash_word(mv_hash_word(0, seed), (uint64_t)generation), purpose);
}

/* Release it with gsl_rng_free(). Of GSL's best generators, this one is the quickest to seed. */
static inline gsl_rng *mv_chance_alloc(void)
{
    return gsl_rng_alloc(gsl_rng_taus2);
}

static inline void mv_chance_start(gsl_rng *rng, uint64_t seed, int generation, mv_purpose purpose)
{
    gsl_rng_set(rng, (uint32_t)mv_chance_derive(seed, generation, purpose));
}

static inline bool mv_chance_of(const gsl_rng *rng, double probability)
{
    return gsl_rng_uniform(rng) < probability;
}

static inline int mv_chance_below(const gsl_rng *rng, int bound)
{
    return (int)gsl_rng_uniform_int(rng, (unsigned long)bound);
}

#endif
