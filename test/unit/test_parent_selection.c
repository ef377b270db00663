#include "check.h"
#include "search/strategy.h"

enum { PARENTS = 4, CHILDREN = 100001 };

static int32_t parent_of[CHILDREN], mate_of[CHILDREN];

static void match(const char *name, const double fitness[PARENTS])
{
    const mv_strategy *strategy = mv_strategies;
    while (strcmp(strategy->name, name) != 0)
        strategy++;
    gsl_rng *rng = mv_random_alloc();
    gsl_rng_set(rng, 1);
    const mv_parent_selection m = {{CHILDREN, CHILDREN, PARENTS}, fitness, parent_of, mate_of};
    assert_int_equal(strategy->select_parents(&m, rng, &(mv_error){0}), MV_OK);
    free(rng);
    for (int child = 0; child < CHILDREN; child++) {
        assert_true(mate_of[child] >= 0 && mate_of[child] < PARENTS);
        assert_int_not_equal(mate_of[child], parent_of[child]);
    }
}

/* Of the pairs, how many have this first parent and this second. */
static double share_of_pairs(int first, int second)
{
    int count = 0;
    for (int child = 0; child < CHILDREN; child += 2)
        count += parent_of[child] == first && mate_of[child] == second;
    return 2.0 * count / (CHILDREN + 1);
}

static void assert_drawn_by(const double shares[PARENTS])
{
    for (int a = 0; a < PARENTS; a++)
        for (int b = 0; b < PARENTS; b++)
            if (a != b)
                assert_float_equal(share_of_pairs(a, b), shares[a] * shares[b] / (1 - shares[a]),
                                   shares[a] * shares[b] > 0 ? 0.008 : 0);
}

TEST(roulette_draws_two_different_parents_in_proportion_to_score)
{
    match("roulette", (double[]){500, 300, 200, 0});
    assert_drawn_by((double[]){0.5, 0.3, 0.2, 0});
    for (int child = 1; child < CHILDREN; child += 2) {
        assert_int_equal(parent_of[child], mate_of[child - 1]);
        assert_int_equal(mate_of[child], parent_of[child - 1]);
    }
}

TEST(roulette_measures_negative_scores_from_the_worst)
{
    match("roulette", (double[]){1, -1, -2, -4});
    assert_drawn_by((double[]){0.5, 0.3, 0.2, 0});
}

TEST(roulette_draws_evenly_among_parents_with_no_score)
{
    match("roulette", (double[]){0, 0, 0, 0});
    assert_drawn_by((double[]){0.25, 0.25, 0.25, 0.25});
    match("roulette", (double[]){7, 0, 0, 0});
    for (int mate = 1; mate < PARENTS; mate++)
        assert_float_equal(share_of_pairs(0, mate), 1.0 / 3, 0.008);
}

TEST(plus_shares_children_evenly_and_gives_the_best_what_is_left_over)
{
    match("plus", (double[]){4, 3, 2, 1});
    int counts[PARENTS] = {0};
    for (int child = 0; child < CHILDREN; child++)
        counts[parent_of[child]]++;
    for (int parent = 0; parent < PARENTS; parent++)
        assert_int_equal(counts[parent], CHILDREN / PARENTS + (parent == 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(roulette_draws_two_different_parents_in_proportion_to_score),
        cmocka_unit_test(roulette_measures_negative_scores_from_the_worst),
        cmocka_unit_test(roulette_draws_evenly_among_parents_with_no_score),
        cmocka_unit_test(plus_shares_children_evenly_and_gives_the_best_what_is_left_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
