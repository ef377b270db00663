/* A genome of your own: some bytes, and a policy that picks one of a vocabulary's actions from the
 * readings of its sensors. A plug-in lists its types in `marevo_plugin` (marevo/plugin.h).
 *
 * Every operation may be called on any thread of any rank. Its result must follow from its
 * arguments alone, and all chance must come from the `mv_rng` that it is given. */
#ifndef MAREVO_POLICY_H
#define MAREVO_POLICY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { MV_MAX_POLICY_BYTES = 1 << 20, MV_MAX_LAYERS = 4, MV_MAX_LAYER_SIZE = 256 };

/* Random numbers, by SplitMix64. They are the same on every machine. */
typedef struct mv_rng {
    uint64_t state;
} mv_rng;

static inline uint64_t mv_rng_bits(mv_rng *rng)
{
    uint64_t bits = rng->state += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94D049BB133111EB);
    return bits ^ (bits >> 31);
}

/* From 0 to `bound` - 1. */
static inline int mv_rng_below(mv_rng *rng, int bound)
{
    return (int)((mv_rng_bits(rng) >> 32) * (uint64_t)bound >> 32);
}

static inline bool mv_rng_chance(mv_rng *rng, double probability)
{
    return (double)(mv_rng_bits(rng) >> 32) < probability * 4294967296.0;
}

/* Close to a standard normal number: the sum of four uniform ones. An exact one would need the C
 * library's logarithm, whose last bit differs between machines. */
static inline float mv_rng_normal(mv_rng *rng)
{
    const uint64_t bits = mv_rng_bits(rng);
    const uint64_t sum =
        (bits & 65535) + (bits >> 16 & 65535) + (bits >> 32 & 65535) + (bits >> 48);
    return (float)((int)sum - 2 * 65535) * (1 / 37837.227F);
}

/* What a genome works with. It is the same throughout a run. */
typedef struct mv_policy_context {
    int sensor_count;
    const struct mv_sensor *sensors;
    int action_count;
    const char *const *actions; /* such as "right jump speed" */
    int layer_count;            /* of --layers, for the network; else 0 */
    int layers[MV_MAX_LAYERS];
} mv_policy_context;

typedef struct mv_genome_type {
    const char *name; /* for --genome: lower-case letters, digits and '_' */
    /* In bytes, from 1 to MV_MAX_POLICY_BYTES. A genome is a flat value, with no pointers. */
    size_t (*size)(const mv_policy_context *context);
    /* Fills in a random genome. Its bytes are zeros before the call. */
    void (*draw)(const mv_policy_context *context, void *genome, mv_rng *rng);
    /* `rate` is --mutation. */
    void (*mutate)(const mv_policy_context *context, void *genome, double rate, mv_rng *rng);
    /* The index of an action. There is a reading for each sensor, in the sensor's own unit. */
    int (*choose)(const mv_policy_context *context, const void *genome, void *memory,
                  const int *readings);

    /* The rest may be left out. */

    /* Takes a part of the mate into the genome. It is called with the chance --crossover. */
    void (*cross)(const mv_policy_context *context, void *genome, const void *mate, mv_rng *rng);
    /* NULL if the other operations can work on these bytes, or else a constant text that says why
     * not. Genomes also come from files and from callers, so this is what keeps them in bounds. */
    const char *(*check)(const mv_policy_context *context, const void *genome);
    /* For people: `marevo rules` shows it, as comments above the genes. */
    void (*print)(const mv_policy_context *context, const void *genome, FILE *file);
    size_t memory_size; /* a flat value for choose(), which each episode starts from zeros */
    bool is_floats;     /* the genome is an array of finite floats, which --strategy es needs */
} mv_genome_type;

#ifdef __cplusplus
}
#endif

#endif
