/* How genomes of a kind are drawn and varied, whatever the strategy. */
#ifndef MV_EVOLVE_BREEDER_H
#define MV_EVOLVE_BREEDER_H

#include "agent/kind.h"
#include "evolve/chance.h"

typedef struct mv_variation {
    double dont_care, mutation, action_mutation, crossover, reorder;
    double swap_share;
    int swaps;
    mv_keys allowed_keys;
} mv_variation;

/* The settings that only some kinds have a use for. */
enum { MV_USES_RULES = 1, MV_USES_SWAPS = 2, MV_USES_KEYS = 4 };

typedef struct mv_brood {
    const mv_agent_kind *kind;
    int rows;
    int count;
    mv_gene *children;      /* each a copy of its parent, until it is varied */
    const mv_gene *parents; /* best first */
    const int32_t *parent_of;
    const int32_t *mate_of; /* another parent, where there is one */
} mv_brood;

typedef struct mv_breeder {
    void (*randomise)(const mv_genome *genome, const mv_variation *variation, const gsl_rng *rng);
    void (*vary)(const mv_brood *brood, const mv_variation *variation, const gsl_rng *rng);
} mv_breeder;

extern const mv_breeder mv_rule_breeder, mv_table_breeder;

/* NULL for a kind that cannot be evolved. */
const mv_breeder *mv_breeder_of(const mv_agent_kind *kind);
/* A set of MV_USES_ bits. */
unsigned mv_breeder_uses(const mv_agent_kind *kind);

#endif
