#include "base/util.h"
#include "check.h"
#include "genome/registry.h"
#include "run/learning.h"

enum { LEVEL_SEED = 7, WINNING_DISTANCE = 900 };

/* Stands in for the game, and keeps its own count. A genome's distance is a hash of it. */
typedef struct ledger {
    int plays, first_win, fail_after;
    float latest, best_before_latest;
} ledger;

static mv_status play(void *self, const mv_batch *batch, mv_outcome *outcomes,
                      mv_behaviour *behaviours, mv_error *error)
{
    (void)behaviours;
    ledger *l = self;
    if (l->fail_after > 0 && l->plays >= l->fail_after)
        return MV_FAIL(error, "broken");
    assert_int_equal(mv_batch_episode_count(batch), batch->genome_count);
    assert_int_equal(batch->seeds[0], LEVEL_SEED);
    const size_t size = mv_genome_size(batch->task.encoding, batch->task.rows);
    for (int i = 0; i < batch->genome_count; i++) {
        if (l->latest > l->best_before_latest)
            l->best_before_latest = l->latest;
        l->latest = (float)(mv_hash_bytes(0, batch->genes + (size_t)i * size, size) % 1000);
        l->plays++;
        const bool won = l->latest >= WINNING_DISTANCE;
        if (won && l->first_win == 0)
            l->first_win = l->plays;
        outcomes[i] = (mv_outcome){.distance = l->latest, .ending = won ? MV_WON : MV_FELL};
    }
    return MV_OK;
}

static mv_experiment experiment_of(const mv_strategy *strategy, int mu, int lambda)
{
    static int32_t seed = LEVEL_SEED;
    mv_experiment x = {
        .task = {mv_suite_paper(), mv_encoding_named("v1"), .rows = 3},
        .variation = {.mutation = 0.3, .allowed_keys = MV_ALL_KEYS},
        .strategy = strategy,
        .mu = mu,
        .lambda = lambda,
        .seeds_per_generation = 1,
        .level_seeds = {1, &seed},
        .measures = {1, {mv_measure_of_kind(mv_measure_kinds)}},
    };
    x.task.suite.difficulty_count = x.task.suite.type_count = 1;
    return x;
}

TEST(any_population_gets_just_its_plays_and_then_the_best_plays_once)
{
    enum { PLAYS = 1000 };
    static const int sizes[][2] = {{1, 1}, {5, 45}, {3, 34}, {1, 998}, {7, 2000}};
    for (const mv_strategy *strategy = mv_strategies; strategy->name; strategy++) {
        for (int i = 0; !strategy->improve && i < MV_COUNT(sizes); i++) {
            const mv_experiment x = experiment_of(strategy, sizes[i][0], sizes[i][1]);
            ledger l = {0};
            mv_learning_result result;
            assert_int_equal(mv_learn_level(&x, PLAYS, play, &l, &result, NULL, &(mv_error){0}),
                             MV_OK);
            assert_int_equal(l.plays, PLAYS + 1);
            assert_int_equal(result.plays, PLAYS);
            assert_int_equal(result.first_win, l.first_win);
            assert_true(result.outcome.distance == l.latest);
            assert_true(l.latest == l.best_before_latest);
        }
    }
}

TEST(a_failed_play_is_not_taken_for_the_end_of_the_budget)
{
    const mv_experiment x = experiment_of(mv_strategies, 5, 45);
    for (int fail_after = 50; fail_after <= 100; fail_after += 50) {
        ledger broken = {.fail_after = fail_after};
        assert_int_equal(
            mv_learn_level(&x, 100, play, &broken, &(mv_learning_result){0}, NULL, &(mv_error){0}),
            MV_FAILED);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_population_gets_just_its_plays_and_then_the_best_plays_once),
        cmocka_unit_test(a_failed_play_is_not_taken_for_the_end_of_the_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
