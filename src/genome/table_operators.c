/* The article's operators, two-point crossover and swaps, and then mutation of single entries. */
#include <math.h>

#include "base/util.h"
#include "genome/keys.h"
#include "genome/operators.h"

static mv_gene random_keys(const mv_variation *variation, const gsl_rng *rng)
{
    return (mv_gene)((mv_keys)mv_random_below(rng, MV_KEY_SETS) & variation->allowed_keys);
}

static void randomise(const mv_genome *genome, const mv_variation *variation, const gsl_rng *rng)
{
    for (int entry = 0; entry < genome->rows; entry++)
        genome->genes[entry] = random_keys(variation, rng);
}

static mv_gene *child_of(const mv_offspring *offspring, int child)
{
    return offspring->children + (size_t)child * (size_t)offspring->rows;
}

/* Two children in a row share their cuts: those of a pair of parents are then complements. */
static void cross_over(const mv_offspring *offspring, double probability, const gsl_rng *rng)
{
    for (int pair = 0; pair < offspring->count; pair += 2) {
        if (!mv_random_chance(rng, probability))
            continue;
        const int one = mv_random_below(rng, offspring->rows + 1);
        const int other = mv_random_below(rng, offspring->rows + 1);
        const int from = mv_min(one, other), to = mv_max(one, other);
        for (int child = pair; child < mv_min(pair + 2, offspring->count); child++) {
            const mv_gene *mate =
                offspring->parents + (size_t)offspring->mate_of[child] * (size_t)offspring->rows;
            memcpy(child_of(offspring, child) + from, mate + from, (size_t)(to - from));
            mv_note_crossover(offspring, child, offspring->mate_of, child);
        }
    }
}

static void swap_entries(const mv_offspring *offspring, const mv_variation *variation,
                         const gsl_rng *rng)
{
    /* The allowance keeps a product such as 0.07 x 100 from being rounded up past 7. */
    int wanted = (int)ceil(variation->swap_share * offspring->count - 1e-9);
    for (int child = 0; child < offspring->count; child++) {
        if (mv_random_below(rng, offspring->count - child) >= wanted)
            continue;
        wanted--;
        mv_note_operator(offspring, child, variation->swaps > 0 ? MV_BY_SWAPS : 0);
        mv_gene *table = child_of(offspring, child);
        for (int swap = 0; swap < variation->swaps; swap++) {
            const int one = mv_random_below(rng, offspring->rows);
            const int other = mv_random_below(rng, offspring->rows);
            const mv_gene kept = table[one];
            table[one] = table[other];
            table[other] = kept;
        }
    }
}

static void mutate(const mv_offspring *offspring, const mv_variation *variation, const gsl_rng *rng)
{
    if (variation->mutation == 0 || variation->allowed_keys == 0)
        return;
    for (mv_gene *entry = offspring->children; entry < child_of(offspring, offspring->count);
         entry++) {
        if (!mv_random_chance(rng, variation->mutation))
            continue;
        for (const mv_gene before = *entry; *entry == before;)
            *entry = random_keys(variation, rng);
        mv_note_operator(offspring, (int)((entry - offspring->children) / offspring->rows),
                         MV_BY_MUTATION);
    }
}

static void vary(const mv_offspring *offspring, const mv_variation *variation, const gsl_rng *rng)
{
    cross_over(offspring, variation->crossover, rng);
    swap_entries(offspring, variation, rng);
    mutate(offspring, variation, rng);
}

const mv_operators mv_table_operators = {randomise, vary};
