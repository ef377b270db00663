/* The article's operators, two-point crossover and swaps, and then mutation of single entries. */
#include <math.h>

#include "agent/keys.h"
#include "base/util.h"
#include "evolve/breeder.h"

static mv_gene random_keys(const mv_variation *variation, const gsl_rng *rng)
{
    return (mv_gene)((mv_keys)mv_chance_below(rng, MV_KEY_SETS) & variation->allowed_keys);
}

static void randomise(const mv_genome *genome, const mv_variation *variation, const gsl_rng *rng)
{
    for (int entry = 0; entry < genome->rows; entry++)
        genome->genes[entry] = random_keys(variation, rng);
}

static mv_gene *child_of(const mv_brood *brood, int child)
{
    return brood->children + (size_t)child * (size_t)brood->rows;
}

/* Two children in a row share their cuts: those of a pair of parents are then complements. */
static void cross_over(const mv_brood *brood, double probability, const gsl_rng *rng)
{
    for (int pair = 0; pair < brood->count; pair += 2) {
        if (!mv_chance_of(rng, probability))
            continue;
        const int one = mv_chance_below(rng, brood->rows + 1);
        const int other = mv_chance_below(rng, brood->rows + 1);
        const int from = mv_min(one, other), to = mv_max(one, other);
        for (int child = pair; child < mv_min(pair + 2, brood->count); child++) {
            const mv_gene *mate =
                brood->parents + (size_t)brood->mate_of[child] * (size_t)brood->rows;
            memcpy(child_of(brood, child) + from, mate + from, (size_t)(to - from));
        }
    }
}

static void swap_entries(const mv_brood *brood, const mv_variation *variation, const gsl_rng *rng)
{
    /* The allowance keeps a product such as 0.07 x 100 from being rounded up past 7. */
    int wanted = (int)ceil(variation->swap_share * brood->count - 1e-9);
    for (int child = 0; child < brood->count; child++) {
        if (mv_chance_below(rng, brood->count - child) >= wanted)
            continue;
        wanted--;
        mv_gene *table = child_of(brood, child);
        for (int swap = 0; swap < variation->swaps; swap++) {
            const int one = mv_chance_below(rng, brood->rows);
            const int other = mv_chance_below(rng, brood->rows);
            const mv_gene kept = table[one];
            table[one] = table[other];
            table[other] = kept;
        }
    }
}

static void mutate(const mv_brood *brood, const mv_variation *variation, const gsl_rng *rng)
{
    if (variation->mutation == 0 || variation->allowed_keys == 0)
        return;
    for (mv_gene *entry = brood->children; entry < child_of(brood, brood->count); entry++)
        if (mv_chance_of(rng, variation->mutation))
            for (const mv_gene before = *entry; *entry == before;)
                *entry = random_keys(variation, rng);
}

static void vary(const mv_brood *brood, const mv_variation *variation, const gsl_rng *rng)
{
    cross_over(brood, variation->crossover, rng);
    swap_entries(brood, variation, rng);
    mutate(brood, variation, rng);
}

const mv_breeder mv_table_breeder = {randomise, vary};
