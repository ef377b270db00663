/* All chance derives from (run seed, generation, purpose). No generator's state is carried from
 * one generation to the next, so a run can go on from its file alone. */
#ifndef MV_GENOME_RANDOM_H
#define MV_GENOME_RANDOM_H

#include <gsl/gsl_rng.h>
#include <stdbool.h>
#include <stdlib.h>

#include "base/hash.h"

/* The numbers are part of the results. */
typedef enum mv_purpose {
    MV_FOR_LEVEL_SEEDS = 1,
    MV_FOR_RANDOM_GENOMES = 2,
    MV_FOR_SELECTION = 3,
    MV_FOR_VARIATION = 4,
    MV_FOR_REPEATS = 5,
    MV_FOR_RACES = 6,
    MV_FOR_MIGRATION = 7,
    MV_FOR_CASES = 8,
} mv_purpose;

static inline uint64_t mv_random_derive(uint64_t seed, int generation, mv_purpose purpose)
{
    return mv_hash_word(mv_hash_word(mv_hash_word(0, seed), (uint64_t)generation), purpose);
}

/* Release it with free(). Of GSL's best generators, this one is the quickest to seed. It is put
 * together here since gsl_rng_alloc() aborts when it has no memory. */
static inline gsl_rng *mv_random_alloc(void)
{
    gsl_rng *rng = calloc(1, sizeof *rng + gsl_rng_taus2->size);
    if (rng)
        *rng = (gsl_rng){gsl_rng_taus2, rng + 1};
    return rng;
}

static inline void mv_random_start(gsl_rng *rng, uint64_t seed, int generation, mv_purpose purpose)
{
    gsl_rng_set(rng, (uint32_t)mv_random_derive(seed, generation, purpose));
}

/* One of many streams of a purpose. GSL seeds from 32 bits, so all 96 of the state are set here. */
static inline void mv_random_start_stream(gsl_rng *rng, uint64_t seed, int generation,
                                          mv_purpose purpose, int index)
{
    enum { WORDS = 3, LEAST_WORD = 16 }; /* of taus2, whose words may not be tiny */
    uint64_t hash = mv_hash_word(mv_random_derive(seed, generation, purpose), (uint64_t)index);
    unsigned long *state = gsl_rng_state(rng);
    for (int i = 0; i < WORDS; i++) {
        hash = mv_hash_word(hash, (uint64_t)i);
        state[i] = (uint32_t)hash | LEAST_WORD;
    }
}

static inline bool mv_random_chance(const gsl_rng *rng, double probability)
{
    return gsl_rng_uniform(rng) < probability;
}

static inline int mv_random_below(const gsl_rng *rng, int bound)
{
    return (int)gsl_rng_uniform_int(rng, (unsigned long)bound);
}

#endif
