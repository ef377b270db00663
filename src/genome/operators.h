/* How genomes of an encoding are drawn and varied, whatever the strategy. */
#ifndef MV_GENOME_OPERATORS_H
#define MV_GENOME_OPERATORS_H

#include "genome/encoding.h"
#include "genome/random.h"

typedef struct mv_variation {
    double dont_care, mutation, action_mutation, crossover, reorder;
    double swap_share;
    int swaps;
    mv_keys allowed_keys;
} mv_variation;

/* The settings that only some encodings have a use for. */
enum {
    MV_USES_RULES = 1,
    MV_USES_SWAPS = 2,
    MV_USES_KEYS = 4,
    MV_USES_DONT_CARE = 8,
    MV_USES_SENSORS = 16,
    /* And those that only some strategies have. */
    MV_USES_RATES = 32,
    MV_USES_RACING = 64,
};

typedef struct mv_offspring {
    const mv_encoding *encoding;
    int rows;
    int count;
    mv_gene *children;      /* each a copy of its parent, until it is varied */
    const mv_gene *parents; /* best first */
    const int32_t *parent_of;
    const int32_t *mate_of; /* another parent, where there is one */
} mv_offspring;

typedef struct mv_operators {
    void (*randomise)(const mv_genome *genome, const mv_variation *variation, const gsl_rng *rng);
    void (*vary)(const mv_offspring *offspring, const mv_variation *variation, const gsl_rng *rng);
} mv_operators;

extern const mv_operators mv_rule_operators, mv_reflex_operators, mv_table_operators;

/* Swaps each row between neighbouring children, with the given chance. */
void mv_cross_rows(const mv_offspring *offspring, double probability, const gsl_rng *rng);

/* NULL for an encoding that cannot be evolved. */
const mv_operators *mv_operators_of(const mv_encoding *encoding);
/* A set of MV_USES_ bits. */
unsigned mv_operators_use(const mv_encoding *encoding);

#endif
