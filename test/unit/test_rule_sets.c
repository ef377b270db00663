/* Seeded properties of the rule operators and of the text format, for every vocabulary. */
#include <math.h>
#include <stdlib.h>

#include "check.h"
#include "genome/operators.h"
#include "genome/registry.h"
#include "genome/rule_text.h"
#include "genome/vocabulary.h"

enum {
    CHILDREN = 200,
    ROWS = 20,
    RULES = CHILDREN * ROWS,
    MOST_GENES = RULES * (MV_MAX_CONDITIONS + 1)
};

static mv_gene before[MOST_GENES], after[MOST_GENES];

static void breed(const mv_encoding *encoding, mv_variation variation)
{
    gsl_rng *rng = mv_random_alloc();
    mv_random_start(rng, 1, 0, MV_FOR_VARIATION);
    variation.allowed_keys = MV_ALL_KEYS;
    variation.dont_care = 0.4;
    mv_rule_operators.randomise(&(mv_genome){encoding, RULES, before}, &variation, rng);
    memcpy(after, before, sizeof after);
    mv_rule_operators.vary(&(mv_offspring){encoding, ROWS, CHILDREN, after}, &variation, rng);
    assert_int_equal(mv_genome_check(&(mv_genome){encoding, RULES, after}, NULL), MV_OK);
    free(rng);
}

/* To within four standard deviations. */
static void assert_rate(int hits, int trials, double rate)
{
    assert_true(fabs(hits - rate * trials) <= 4 * sqrt(trials * rate * (1 - rate)));
}

static bool same_rule(const mv_encoding *encoding, int then, int now)
{
    return memcmp(before + mv_genome_size(encoding, then), after + mv_genome_size(encoding, now),
                  mv_genome_size(encoding, 1)) == 0;
}

static void check_mutation(const mv_encoding *encoding)
{
    breed(encoding, (mv_variation){.mutation = 0.1, .action_mutation = 0.3});
    int ignored = 0, changed = 0, actions = 0;
    for (int i = 0; i < RULES * encoding->columns; i++) {
        if ((i + 1) % encoding->columns) {
            ignored += before[i] == MV_DONT_CARE;
            changed += before[i] != after[i];
        } else {
            actions += encoding->vocabulary->actions ? before[i] != after[i]
                                                     : __builtin_popcount(before[i] ^ after[i]);
        }
    }
    assert_rate(ignored, RULES * (encoding->columns - 1), 0.4);
    assert_rate(changed, RULES * (encoding->columns - 1), 0.1);
    assert_rate(actions, RULES * (encoding->vocabulary->actions ? 1 : 5), 0.3);
}

static void check_crossover(const mv_encoding *encoding)
{
    breed(encoding, (mv_variation){.crossover = 0.25});
    int swapped = 0;
    for (int rule = 0; rule < RULES; rule++) {
        const int partner = (rule / ROWS ^ 1) * ROWS + rule % ROWS;
        if (!same_rule(encoding, rule, rule)) {
            assert_true(same_rule(encoding, rule, partner) && same_rule(encoding, partner, rule));
            swapped++;
        }
    }
    assert_rate(swapped / 2, RULES / 2, 0.25);
}

static void check_reordering(const mv_encoding *encoding)
{
    breed(encoding, (mv_variation){.reorder = 0.5});
    int shuffled = 0;
    for (int first = 0; first < RULES; first += ROWS) {
        bool taken[ROWS] = {false}, moved = false;
        for (int row = 0; row < ROWS; row++) {
            int found = 0;
            while (found < ROWS - 1 &&
                   (taken[found] || !same_rule(encoding, first + row, first + found)))
                found++;
            assert_true(!taken[found] && same_rule(encoding, first + row, first + found));
            taken[found] = true;
            moved |= found != row;
        }
        shuffled += moved;
    }
    assert_rate(shuffled, CHILDREN, 0.5);
}

static void check_text(const mv_encoding *encoding)
{
    breed(encoding, (mv_variation){0});
    for (int rows = 1; rows <= MV_MAX_RULES; rows *= 10) {
        char *text;
        size_t size;
        FILE *file = open_memstream(&text, &size);
        mv_rules_write(&(mv_genome){encoding, rows, after}, file);
        fclose(file);
        mv_genome read;
        mv_error error;
        assert_int_equal(mv_rules_read(text, "text", &read, &error), MV_OK);
        assert_ptr_equal(read.encoding, encoding);
        assert_int_equal(read.rows, rows);
        assert_memory_equal(read.genes, before, mv_genome_size(encoding, rows));
        mv_genome_clear(&read);
        free(text);
    }
}

static void for_each_vocabulary(void (*check)(const mv_encoding *))
{
    for (const mv_encoding *const *encoding = mv_encodings; *encoding; encoding++)
        if ((*encoding)->vocabulary)
            check(*encoding);
}

TEST(genes_are_drawn_and_changed_at_the_rates_asked_for)
{
    for_each_vocabulary(check_mutation);
}

TEST(crossover_swaps_whole_rules_and_loses_none)
{
    for_each_vocabulary(check_crossover);
}

TEST(reordering_only_permutes)
{
    for_each_vocabulary(check_reordering);
}

TEST(text_reads_back_as_it_was_written)
{
    for_each_vocabulary(check_text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(genes_are_drawn_and_changed_at_the_rates_asked_for),
        cmocka_unit_test(crossover_swaps_whole_rules_and_loses_none),
        cmocka_unit_test(reordering_only_permutes),
        cmocka_unit_test(text_reads_back_as_it_was_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
