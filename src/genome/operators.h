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
    MV_USES_PLANNER = 32,
    MV_USES_LAYERS = 1 << 22,
    MV_USES_VOCABULARY_FILE = 1 << 23,
    /* Those that only some strategies have. */
    MV_USES_RATES = 1 << 6,
    MV_USES_RACING = 1 << 7,
    MV_USES_TOURNAMENTS = 1 << 8,
    MV_USES_CASES = 1 << 9,
    MV_USES_OBJECTIVES = 1 << 10,
    MV_USES_ARCHIVE = 1 << 11,
    MV_USES_OF_PARAMETERS = 127 << 24, /* search/parameters.h deals these out */
    MV_USES_OF_STRATEGIES = ((1 << 12) - MV_USES_RATES) | MV_USES_OF_PARAMETERS,
    /* And those that go with --islands and --curriculum. */
    MV_USES_ISLANDS = 1 << 12,
    MV_USES_STAGES = 1 << 13,
};

/* What made a child differ from its parent, as bits. The numbers are stored. */
enum {
    MV_BY_MUTATION = 1,
    MV_BY_CROSSOVER = 2,
    MV_BY_REORDERING = 4,
    MV_BY_SWAPS = 8,
    MV_BY_RACE = 16,
    MV_BY_MIGRATION = 32, /* which changes no gene */
};

typedef struct mv_offspring {
    const mv_encoding *encoding;
    int rows;
    int count;
    mv_gene *children;      /* each a copy of its parent, until it is varied */
    const mv_gene *parents; /* best first */
    const int32_t *parent_of;
    const int32_t *mate_of; /* another parent, where there is one */
    /* For each child, if these are not NULL: MV_BY_ bits, and the parent that it was crossed with.
     */
    int8_t *operators;
    int32_t *crossed_with;
} mv_offspring;

static inline void mv_note_operator(const mv_offspring *offspring, int child, int bit)
{
    if (offspring->operators)
        offspring->operators[child] = (int8_t)(offspring->operators[child] | bit);
}

static inline void mv_note_crossover(const mv_offspring *offspring, int child, const int32_t *mates,
                                     int index)
{
    mv_note_operator(offspring, child, MV_BY_CROSSOVER);
    if (offspring->crossed_with)
        offspring->crossed_with[child] = mates[index];
}

struct mv_operators {
    void (*randomise)(const mv_genome *genome, const mv_variation *variation, const gsl_rng *rng);
    void (*vary)(const mv_offspring *offspring, const mv_variation *variation, const gsl_rng *rng);
};

extern const mv_operators mv_rule_operators, mv_reflex_operators, mv_table_operators;

/* Swaps each row between neighbouring children, with the given chance. */
void mv_cross_rows(const mv_offspring *offspring, double probability, const gsl_rng *rng);

/* NULL for an encoding that cannot be evolved. */
static inline const mv_operators *mv_operators_of(const mv_encoding *encoding)
{
    return encoding->operations->operators;
}

/* A set of MV_USES_ bits. */
static inline unsigned mv_operators_use(const mv_encoding *encoding)
{
    return encoding->operations->uses(encoding);
}

#endif
