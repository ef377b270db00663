#include <math.h>

#include "check.h"
#include "genome/keys.h"
#include "genome/operators.h"
#include "genome/table.h"

enum { CHILDREN = 9, ENTRIES = MV_TABLE_ENTRIES, TRIALS = 200 };

static gsl_rng *rng;
static mv_gene parents[2][ENTRIES], children[CHILDREN][ENTRIES];
static const int32_t parent_of[CHILDREN] = {0, 1, 0, 1, 0, 1, 0, 1, 0};
static const int32_t mate_of[CHILDREN] = {1, 0, 1, 0, 1, 0, 1, 0, 1};

static void draw_parents(mv_keys allowed)
{
    for (int i = 0; i < 2; i++)
        mv_table_operators.randomise(&(mv_genome){&mv_table_encoding, ENTRIES, parents[i]},
                                     &(mv_variation){.allowed_keys = allowed}, rng);
}

static void breed(mv_variation variation)
{
    for (int child = 0; child < CHILDREN; child++)
        memcpy(children[child], parents[parent_of[child]], ENTRIES);
    const mv_offspring offspring = {&mv_table_encoding, ENTRIES,   CHILDREN, (mv_gene *)children,
                                    (mv_gene *)parents, parent_of, mate_of};
    mv_table_operators.vary(&offspring, &variation, rng);
}

static int changes_in(int child)
{
    int count = 0;
    for (int i = 0; i < ENTRIES; i++)
        count += children[child][i] != parents[parent_of[child]][i];
    return count;
}

TEST(random_tables_are_uniform_over_the_allowed_keys)
{
    int counts[MV_KEY_SETS] = {0};
    for (int trial = 0; trial < TRIALS; trial++) {
        draw_parents(MV_ALL_KEYS & ~MV_KEY_LEFT);
        for (int i = 0; i < ENTRIES; i++)
            counts[parents[0][i]]++;
    }
    for (int keys = 0; keys < MV_KEY_SETS; keys++)
        if (keys & MV_KEY_LEFT)
            assert_int_equal(counts[keys], 0);
        else
            assert_float_equal(counts[keys], TRIALS * ENTRIES / 16.0, 400);
}

TEST(crossover_gives_a_pair_complementary_single_segments)
{
    memset(parents[0], 0, ENTRIES);
    memset(parents[1], 1, ENTRIES);
    int taken = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        breed((mv_variation){.crossover = 1});
        for (int child = 0; child < CHILDREN; child++) {
            int cuts = children[child][0] != parent_of[child];
            for (int i = 1; i < ENTRIES; i++)
                cuts += children[child][i] != children[child][i - 1];
            assert_true(cuts <= 2);
            for (int i = 0; child % 2 && i < ENTRIES; i++)
                assert_int_equal(children[child][i] + children[child - 1][i], 1);
            taken += changes_in(child);
        }
    }
    /* Two uniform cuts lie a third of the length apart, on average. */
    assert_float_equal((double)taken / (TRIALS * CHILDREN), ENTRIES / 3.0, 15);
}

TEST(swaps_go_to_any_three_of_nine_children_and_keep_their_values)
{
    draw_parents(MV_ALL_KEYS);
    int times_chosen[CHILDREN] = {0}, changes = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        breed((mv_variation){.swap_share = 0.3, .swaps = 153, .allowed_keys = MV_ALL_KEYS});
        int chosen = 0;
        for (int child = 0; child < CHILDREN; child++) {
            int balance[MV_KEY_SETS] = {0};
            for (int i = 0; i < ENTRIES; i++) {
                balance[children[child][i]]++;
                balance[parents[parent_of[child]][i]]--;
            }
            assert_memory_equal(balance, (int[MV_KEY_SETS]){0}, sizeof balance);
            chosen += changes_in(child) > 0;
            times_chosen[child] += changes_in(child) > 0;
            changes += changes_in(child);
        }
        assert_int_equal(chosen, 3);
    }
    for (int child = 0; child < CHILDREN; child++)
        assert_float_equal(times_chosen[child], TRIALS / 3.0, 30);
    /* An entry changes if one of the 306 draws hits it, and brings another of the 32 values. */
    const double expected = ENTRIES * (1 - pow(1 - 1.0 / ENTRIES, 306)) * 31 / 32;
    assert_float_equal(changes / (3.0 * TRIALS), expected, 2);
}

TEST(mutation_changes_entries_at_its_rate_to_allowed_keys)
{
    const mv_keys allowed = MV_KEY_RIGHT | MV_KEY_JUMP;
    draw_parents(allowed);
    int changes = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        breed((mv_variation){.mutation = 0.1, .allowed_keys = allowed});
        for (int child = 0; child < CHILDREN; child++) {
            changes += changes_in(child);
            for (int i = 0; i < ENTRIES; i++)
                assert_int_equal((mv_keys)children[child][i] & ~allowed, 0);
        }
    }
    assert_float_equal((double)changes / (TRIALS * CHILDREN * ENTRIES), 0.1, 0.002);
}

TEST(with_no_key_allowed_mutation_has_nothing_to_do)
{
    draw_parents(0);
    breed((mv_variation){.mutation = 1});
    assert_int_equal(changes_in(0), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_tables_are_uniform_over_the_allowed_keys),
        cmocka_unit_test(crossover_gives_a_pair_complementary_single_segments),
        cmocka_unit_test(swaps_go_to_any_three_of_nine_children_and_keep_their_values),
        cmocka_unit_test(mutation_changes_entries_at_its_rate_to_allowed_keys),
        cmocka_unit_test(with_no_key_allowed_mutation_has_nothing_to_do),
    };
    rng = mv_random_alloc();
    gsl_rng_set(rng, 1);
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    free(rng);
    return failures;
}
