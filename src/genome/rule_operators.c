/* REALM's operators: crossover, mutation and reordering, in that order. */
#include <gsl/gsl_randist.h>

#include "genome/keys.h"
#include "genome/operators.h"
#include "genome/rule_set.h"

static void randomise(const mv_genome *genome, const mv_variation *variation, const gsl_rng *rng)
{
    const mv_vocabulary *vocabulary = genome->encoding->vocabulary;
    mv_gene *gene = genome->genes;
    for (int row = 0; row < genome->rows; row++) {
        for (int i = 0; i < vocabulary->condition_count; i++)
            *gene++ = (mv_gene)(mv_random_chance(rng, variation->dont_care)
                                    ? MV_DONT_CARE
                                    : mv_random_below(rng, mv_condition_value_count(
                                                               &vocabulary->conditions[i])));
        const int action = mv_random_below(rng, vocabulary->action_count);
        *gene++ = (mv_gene)(vocabulary->actions ? action : action & (int)variation->allowed_keys);
    }
}

static mv_gene *rule_of(const mv_offspring *offspring, int child, int row)
{
    return offspring->children +
           mv_genome_size(offspring->encoding, offspring->rows) * (size_t)child +
           mv_genome_size(offspring->encoding, row);
}

/* Children pair off in order, and strategies give neighbours different parents where they can.
 * With one partner each, a rule's chance of being swapped is just the one asked for. */
void mv_cross_rows(const mv_offspring *offspring, double probability, const gsl_rng *rng)
{
    for (int child = 0; child + 1 < offspring->count; child += 2) {
        for (int row = 0; row < offspring->rows; row++) {
            if (!mv_random_chance(rng, probability))
                continue;
            mv_note_crossover(offspring, child, offspring->parent_of, child + 1);
            mv_note_crossover(offspring, child + 1, offspring->parent_of, child);
            mv_gene *mine = rule_of(offspring, child, row),
                    *theirs = rule_of(offspring, child + 1, row);
            for (int i = 0; i < offspring->encoding->columns; i++) {
                const mv_gene kept = mine[i];
                mine[i] = theirs[i];
                theirs[i] = kept;
            }
        }
    }
}

/* Uniform over the `count` values from `least`, but for the present one. */
static mv_gene another_value(mv_gene present, int least, int count, const gsl_rng *rng)
{
    const int value = least + mv_random_below(rng, count - 1);
    return (mv_gene)(value + (value >= present));
}

static void mutate(mv_gene *rule, const mv_vocabulary *vocabulary, const mv_variation *variation,
                   const gsl_rng *rng)
{
    for (int i = 0; i < vocabulary->condition_count; i++)
        if (mv_random_chance(rng, variation->mutation))
            rule[i] = another_value(rule[i], MV_DONT_CARE,
                                    mv_condition_value_count(&vocabulary->conditions[i]) + 1, rng);

    mv_gene *action = &rule[vocabulary->condition_count];
    if (vocabulary->actions) {
        if (mv_random_chance(rng, variation->action_mutation))
            *action = another_value(*action, 0, vocabulary->action_count, rng);
        return;
    }
    mv_keys flips = 0;
    for (int key = 0; key < MV_KEY_COUNT; key++)
        flips |= (mv_keys)mv_random_chance(rng, variation->action_mutation) << key;
    *action = (mv_gene)(((mv_keys)*action ^ flips) & variation->allowed_keys);
}

static void vary(const mv_offspring *offspring, const mv_variation *variation, const gsl_rng *rng)
{
    mv_cross_rows(offspring, variation->crossover, rng);
    for (int child = 0; child < offspring->count; child++) {
        const size_t columns = (size_t)offspring->encoding->columns;
        for (int row = 0; row < offspring->rows; row++) {
            mv_gene before[MV_MAX_CONDITIONS + 1], *rule = rule_of(offspring, child, row);
            memcpy(before, rule, columns);
            mutate(rule, offspring->encoding->vocabulary, variation, rng);
            mv_note_operator(offspring, child,
                             memcmp(before, rule, columns) != 0 ? MV_BY_MUTATION : 0);
        }
        if (mv_random_chance(rng, variation->reorder)) {
            gsl_ran_shuffle(rng, rule_of(offspring, child, 0), (size_t)offspring->rows, columns);
            mv_note_operator(offspring, child, MV_BY_REORDERING);
        }
    }
}

const mv_operators mv_rule_operators = {randomise, vary};
