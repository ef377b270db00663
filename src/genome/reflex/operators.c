/* The paper's operators, for lists of intervals. Racing has its own, in search/. */
#include <gsl/gsl_randist.h>

#include "base/util.h"
#include "genome/operators.h"
#include "genome/reflex/genes.h"
#include "genome/reflex/vocabulary.h"

enum { MOST_RANDOM_CONDITIONS = 3 };

static mv_interval draw_interval(const mv_encoding *encoding, const gsl_rng *rng)
{
    const int sensor = mv_random_below(rng, mv_sensor_count(encoding));
    const int span = mv_sensor_span(encoding, sensor), cut = mv_random_below(rng, span);
    return mv_random_below(rng, 2)
               ? (mv_interval){(uint8_t)sensor, 0, (uint8_t)cut}
               : (mv_interval){(uint8_t)sensor, (uint8_t)(cut + 1), (uint8_t)span};
}

static uint8_t draw_action(const mv_encoding *encoding, const gsl_rng *rng)
{
    return encoding->reflex->actions[mv_random_below(rng, encoding->reflex->action_count)];
}

static mv_rule draw_rule(const mv_encoding *encoding, const gsl_rng *rng)
{
    mv_rule rule = {.action = draw_action(encoding, rng)};
    for (int left = 1 + mv_random_below(rng, MOST_RANDOM_CONDITIONS); left > 0; left--)
        mv_rule_set_condition(&rule, draw_interval(encoding, rng));
    return rule;
}

static void randomise(const mv_genome *genome, const mv_variation *variation, const gsl_rng *rng)
{
    (void)variation;
    mv_rule rules[MV_MAX_RULES];
    const int count = 1 + mv_random_below(rng, genome->rows);
    for (int i = 0; i < count; i++)
        rules[i] = draw_rule(genome->encoding, rng);
    genome->encoding->rule_format->write(genome, rules, count);
}

static void mutate_rule(const mv_encoding *encoding, mv_rule *rule, const mv_variation *variation,
                        const gsl_rng *rng)
{
    for (int i = rule->condition_count - 1; i >= 0; i--) {
        if (!mv_random_chance(rng, variation->mutation))
            continue;
        if (mv_random_below(rng, 4) == 0)
            mv_rule_drop_condition(rule, i);
        else
            mv_interval_shift(&rule->conditions[i],
                              mv_sensor_span(encoding, rule->conditions[i].sensor), rng);
    }
    if (mv_random_chance(rng, variation->mutation / 2) &&
        rule->condition_count < MV_REFLEX_CONDITIONS)
        mv_rule_set_condition(rule, draw_interval(encoding, rng));
    if (mv_random_chance(rng, variation->action_mutation))
        mv_rule_set_action(rule, draw_action(encoding, rng));
}

/* Returns MV_BY_ bits. */
static int mutate(const mv_genome *genome, const mv_variation *variation, const gsl_rng *rng)
{
    mv_rule rules[MV_MAX_RULES], before[MV_MAX_RULES];
    int count = mv_rules_of(genome, rules, NULL);
    const size_t size = (size_t)count * sizeof *rules;
    memcpy(before, rules, size);
    for (int i = 0; i < count; i++)
        mutate_rule(genome->encoding, &rules[i], variation, rng);
    if (mv_random_chance(rng, variation->mutation) && count > 1)
        mv_rules_remove(rules, &count, mv_random_below(rng, count));
    if (count == 0 || (mv_random_chance(rng, variation->mutation) && count < genome->rows)) {
        const mv_rule fresh = draw_rule(genome->encoding, rng);
        mv_rules_insert(rules, &count, mv_random_below(rng, count + 1), &fresh);
    }
    const bool is_same = size == (size_t)count * sizeof *rules && memcmp(before, rules, size) == 0;
    const bool reorders = mv_random_chance(rng, variation->reorder);
    if (reorders)
        gsl_ran_shuffle(rng, rules, (size_t)count, sizeof *rules);
    genome->encoding->rule_format->write(genome, rules, count);
    return (is_same ? 0 : MV_BY_MUTATION) | (reorders ? MV_BY_REORDERING : 0);
}

static void vary(const mv_offspring *offspring, const mv_variation *variation, const gsl_rng *rng)
{
    mv_cross_rows(offspring, variation->crossover, rng);
    const size_t size = mv_genome_size(offspring->encoding, offspring->rows);
    for (int child = 0; child < offspring->count; child++) {
        const mv_genome genome = {offspring->encoding, offspring->rows,
                                  offspring->children + (size_t)child * size};
        mv_note_operator(offspring, child, mutate(&genome, variation, rng));
    }
}

const mv_operators mv_reflex_operators = {randomise, vary};
