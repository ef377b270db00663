/* The shortcuts change how much is simulated, and nothing else. */
#include <stdlib.h>
#include <string.h>

#include "check.h"
#include "genome/operators.h"
#include "genome/reflex/load.h"
#include "genome/registry.h"
#include "genome/rule.h"
#include "play/duplicates.h"
#include "play/match.h"
#include "play/play.h"

enum { LEVELS = 3, GENOMES = 40, EPISODES = GENOMES * LEVELS };

static mv_evaluator *evaluator;

static mv_task random_task(const mv_encoding *encoding, const gsl_rng *rng)
{
    mv_task task = {mv_suite_paper(), encoding, encoding->fixed_rows ? encoding->fixed_rows : 12,
                    0};
    task.suite.edition = MV_EDITION_2009 + mv_random_below(rng, 2);
    task.suite.type_count = 1;
    task.suite.types[0] = mv_random_below(rng, MV_LEVEL_TYPES);
    task.suite.difficulty_count = LEVELS;
    for (int i = 0; i < LEVELS; i++)
        task.suite.difficulties[i] = mv_random_below(rng, 25);
    task.suite.length = 120;
    task.suite.time_limit = 20 + mv_random_below(rng, 60);
    task.suite.mode = mv_random_below(rng, 3);
    task.suite.creatures = mv_random_chance(rng, 0.9);
    return task;
}

static mv_gene *random_genomes(const mv_task *task, const gsl_rng *rng)
{
    const size_t size = mv_genome_size(task->encoding, task->rows);
    const mv_variation variation = {.dont_care = 0.75, .allowed_keys = MV_ALL_KEYS};
    mv_gene *genes = calloc(GENOMES, size);
    assert_non_null(genes);
    for (size_t i = 0; i < GENOMES; i++)
        mv_operators_of(task->encoding)
            ->randomise(&(mv_genome){task->encoding, task->rows, genes + i * size}, &variation,
                        rng);
    return genes;
}

static void assert_same(const mv_outcome *a, const mv_outcome *b, int count)
{
    for (int i = 0; i < count; i++)
        assert_memory_equal(&a[i], &b[i], offsetof(mv_outcome, mode) + 1);
}

static const mv_encoding *reflex, *hybrid, *network;

static const mv_encoding *playable(const char *name)
{
    return strcmp(name, "reflex") == 0    ? reflex
           : strcmp(name, "hybrid") == 0  ? hybrid
           : strcmp(name, "network") == 0 ? network
                                          : mv_encoding_named(name);
}

/* Returns the steps skipped. */
static int64_t compare_cycles(const char *encoding, int rounds, int genomes)
{
    static mv_outcome plain[EPISODES], quick[EPISODES];
    gsl_rng *rng = mv_random_alloc();
    mv_effort without = {0}, with = {0};
    mv_error error;
    for (int32_t seed = 0; seed < rounds; seed++) {
        mv_random_start(rng, 7, seed, MV_FOR_RANDOM_GENOMES);
        mv_batch batch = {random_task(playable(encoding), rng), 1, genomes, &seed, NULL};
        mv_gene *genes = random_genomes(&batch.task, rng);
        batch.genes = genes;
        assert_int_equal(mv_play(evaluator, &batch, plain, &without, &error), MV_OK);
        batch.task.shortcuts = MV_SKIP_CYCLES;
        assert_int_equal(mv_play(evaluator, &batch, quick, &with, &error), MV_OK);
        assert_same(plain, quick, genomes * LEVELS);
        free(genes);
    }
    assert_int_equal(without.steps_skipped, 0);
    assert_int_equal(with.steps_simulated + with.steps_skipped, without.steps_simulated);
    free(rng);
    return with.steps_skipped;
}

TEST(skipping_cycles_gives_the_same_outcomes)
{
    assert_true(compare_cycles("v1", 60, GENOMES) > 1000000);
    assert_true(compare_cycles("table", 30, GENOMES) > 100000);
    assert_true(compare_cycles("v2", 8, 10) > 1000);
    assert_true(compare_cycles("reflex", 20, GENOMES) > 100000);
    compare_cycles("v3", 3, 3); /* its memory counts steps, so it never repeats */
}

static void compare_duplicates(const mv_encoding *encoding)
{
    enum { COUNT = 6, SEEDS = 2, TOTAL = COUNT * SEEDS * LEVELS };
    gsl_rng *rng = mv_random_alloc();
    mv_random_start(rng, 8, 0, MV_FOR_RANDOM_GENOMES);
    mv_task task = random_task(encoding, rng);
    task.suite.time_limit = 6;
    const size_t size = mv_genome_size(encoding, task.rows);
    mv_gene *pool = random_genomes(&task, rng), *genes = calloc(COUNT, size);
    int32_t seeds[SEEDS] = {1, 2};
    const mv_batch batch = {task, SEEDS, COUNT, seeds, genes};
    mv_duplicates *duplicates = mv_duplicates_new(&batch);

    for (int round = 0; round < 8; round++) {
        seeds[1] += round == 4;
        /* Six drawn from four: there are always duplicates, and by the third round only old ones.
         */
        for (size_t i = 0; i < COUNT; i++)
            memcpy(genes + i * size,
                   pool +
                       (i < 4 ? (i + (size_t)round) % 4 : (size_t)mv_random_below(rng, 4)) * size,
                   size);
        mv_outcome plain[TOTAL], quick[TOTAL];
        mv_effort without = {0}, with = {0};
        mv_error error;
        assert_int_equal(mv_play(evaluator, &batch, plain, &without, &error), MV_OK);
        assert_int_equal(mv_duplicates_play(duplicates, evaluator, &batch, quick, &with, &error),
                         MV_OK);
        assert_same(plain, quick, TOTAL);
        assert_int_equal(with.steps_simulated + with.steps_skipped, without.steps_simulated);
        assert_true(with.steps_skipped > 0);
        assert_int_equal(with.steps_simulated == 0, round % 4 >= 2);
    }
    mv_duplicates_free(duplicates);
    free(genes);
    free(pool);
    free(rng);
}

TEST(skipping_duplicates_gives_the_same_outcomes)
{
    for (const mv_encoding *const *encoding = mv_encodings; *encoding; encoding++)
        if (mv_operators_of(*encoding))
            compare_duplicates(playable((*encoding)->name));
}

/* Each is the first genome with a rule of another genome put in, or one taken out, or both.
 */
static void make_variants(const mv_batch *batch, const gsl_rng *rng)
{
    const mv_genome incumbent = mv_batch_genome(batch, 0);
    for (int i = 1; i < batch->genome_count; i++) {
        const mv_genome genome = mv_batch_genome(batch, i);
        mv_rule own[MV_MAX_RULES], rules[MV_MAX_RULES];
        mv_rules_of(&genome, own, NULL);
        int count = mv_rules_of(&incumbent, rules, NULL);
        if (count > 1 && (count == genome.rows || i % 3))
            mv_rules_remove(rules, &count, mv_random_below(rng, count));
        if (i % 3 != 1)
            mv_rules_insert(rules, &count, mv_random_below(rng, count + 1), own);
        genome.encoding->rule_format->write(&genome, rules, count);
    }
}

/* Copies of the first genome, but for a few genes of their own. */
static void make_kin(const mv_batch *batch, mv_gene *genes, const gsl_rng *rng)
{
    const size_t size = mv_genome_size(batch->task.encoding, batch->task.rows);
    for (mv_gene *own = genes + size; own < genes + (size_t)batch->genome_count * size; own += size)
        for (size_t i = 0; i < size; i++)
            own[i] = mv_random_chance(rng, 0.05) ? own[i] : genes[i];
}

/* Returns the share of the steps that were played. A timed genome plays alone, as an agent. */
static double compare_groups(const mv_encoding *encoding, int rounds, int genomes)
{
    static mv_outcome plain[EPISODES], quick[EPISODES];
    static mv_behaviour plain_ways[EPISODES], quick_ways[EPISODES];
    static mv_timing timing;
    gsl_rng *rng = mv_random_alloc();
    mv_effort alone = {.timing = &timing, .behaviours = plain_ways};
    mv_effort shared = {.behaviours = quick_ways};
    for (int32_t seed = 0; seed < rounds; seed++) {
        mv_random_start(rng, 10, seed, MV_FOR_RANDOM_GENOMES);
        mv_batch batch = {random_task(encoding, rng), 1, genomes, &seed, NULL};
        mv_gene *genes = random_genomes(&batch.task, rng);
        batch.genes = genes;
        if (encoding->rule_format)
            make_variants(&batch, rng);
        else
            make_kin(&batch, genes, rng);
        assert_int_equal(mv_play(evaluator, &batch, plain, &alone, NULL), MV_OK);
        batch.task.shortcuts = MV_SKIP_DUPLICATES | (seed % 2 ? MV_SKIP_CYCLES : 0);
        assert_int_equal(mv_play(evaluator, &batch, quick, &shared, NULL), MV_OK);
        assert_same(plain, quick, genomes * LEVELS);
        for (int i = 0; i < genomes * LEVELS; i++) {
            assert_memory_equal(&plain_ways[i], &quick_ways[i],
                                offsetof(mv_behaviour, mean_height) + sizeof(float));
            assert_int_equal(plain_ways[i].nodes, quick_ways[i].nodes);
        }
        free(genes);
    }
    assert_int_equal(shared.steps_simulated + shared.steps_skipped, alone.steps_simulated);
    free(rng);
    return (double)shared.steps_simulated / (double)alone.steps_simulated;
}

TEST(genomes_that_share_steps_and_searches_fare_as_they_do_alone)
{
    assert_true(compare_groups(mv_encoding_named("v1"), 30, GENOMES) < 0.5);
    assert_true(compare_groups(mv_encoding_named("table"), 10, GENOMES) < 0.5);
    assert_true(compare_groups(mv_encoding_named("v2"), 6, 10) < 0.8);
    assert_true(compare_groups(mv_encoding_named("v3"), 2, 5) < 1);
    compare_groups(reflex, 4, GENOMES);
    compare_groups(hybrid, 2, 4);
}

typedef struct match_case {
    mv_rule rules[MV_MAX_RULES];
    mv_edit edits[GENOMES];
    int rule_count, edit_count;
    int32_t seed;
    mv_outcome outcomes[EPISODES];
} match_case;

static mv_status play_matches(const mv_map *map, mv_block levels, mv_worker *worker, void *results,
                              mv_error *error)
{
    (void)results;
    match_case *c = map->context;
    mv_player *player;
    mv_match *match;
    MV_TRY(mv_player_of(map, worker, &player, error));
    MV_TRY(mv_match_new(player, c->rules, c->rule_count, c->edits, c->edit_count, &match, error));
    for (int level = levels.first; level < levels.first + levels.count; level++) {
        mv_match_results played;
        MV_TRY(mv_match_play(match, level, c->seed, false, &played, error));
        for (int i = 0; i < c->edit_count; i++)
            c->outcomes[i * LEVELS + level] = played.incumbent.outcome;
        for (int i = 0; i < played.count; i++)
            c->outcomes[played.of[i].candidate * LEVELS + level] = played.of[i].outcome;
    }
    mv_match_free(match);
    return MV_OK;
}

/* Each genome gives a rule for an edit of the first, and becomes what that edit makes. */
static void make_edits(const mv_batch *batch, const gsl_rng *rng, match_case *c)
{
    const mv_genome incumbent = mv_batch_genome(batch, 0);
    c->rule_count = mv_min(mv_rules_of(&incumbent, c->rules, NULL), incumbent.rows - 1);
    for (c->edit_count = 0; c->edit_count < batch->genome_count; c->edit_count++) {
        const int kind = c->rule_count > 1 ? c->edit_count % 3 : 0;
        const mv_genome genome = mv_batch_genome(batch, c->edit_count);
        mv_rule rules[MV_MAX_RULES];
        mv_rules_of(&genome, rules, NULL);
        mv_edit *edit = &c->edits[c->edit_count];
        *edit = (mv_edit){
            (int16_t)(kind ? mv_random_below(rng, c->rule_count) : MV_NOWHERE),
            (int16_t)(kind != 1 ? mv_random_below(rng, c->rule_count + 1) : MV_NOWHERE), rules[0]};
        const int count = mv_edit_apply(edit, c->rules, c->rule_count, rules);
        genome.encoding->rule_format->write(&genome, rules, count);
    }
}

/* Returns the share of the steps that the matches had to play. */
static double compare_matches(const mv_encoding *encoding, int rounds, int genomes)
{
    static mv_outcome plain[EPISODES];
    static match_case c;
    gsl_rng *rng = mv_random_alloc();
    mv_effort alone = {0};
    int64_t shared[MV_STEP_SUMS] = {0};
    for (c.seed = 0; c.seed < rounds; c.seed++) {
        mv_random_start(rng, 9, c.seed, MV_FOR_RANDOM_GENOMES);
        mv_batch batch = {random_task(encoding, rng), 1, genomes, &c.seed, NULL};
        mv_gene *genes = random_genomes(&batch.task, rng);
        batch.genes = genes;
        batch.task.shortcuts = c.seed % 2 ? MV_SKIP_CYCLES : 0;
        make_edits(&batch, rng, &c);
        assert_int_equal(mv_play(evaluator, &batch, plain, &alone, NULL), MV_OK);

        batch.task.shortcuts |= MV_SKIP_DUPLICATES;
        mv_sent_task sent;
        mv_map map = mv_map_of_task(&batch.task, &sent);
        map.function = play_matches;
        map.count = LEVELS;
        map.sums = shared;
        map.context = &c;
        assert_int_equal(mv_map_run(evaluator, &map, NULL), MV_OK);
        assert_same(plain, c.outcomes, genomes * LEVELS);
        free(genes);
    }
    free(rng);
    return (double)(shared[MV_STEPS_SIMULATED] + shared[MV_STEPS_SKIPPED]) /
           (double)(alone.steps_simulated + alone.steps_skipped);
}

TEST(a_match_gives_each_candidate_the_outcome_that_it_has_alone)
{
    const mv_encoding *by_count;
    assert_int_equal(
        mv_vocabulary_load(
            &(mv_vocabulary_request){.sensors = "stalled,on_ground,wall_distance,speed_y",
                                     .most_conditions_win = true},
            &by_count, NULL),
        MV_OK);
    const mv_encoding *const encodings[] = {reflex, by_count, mv_encoding_named("v1")};
    for (int i = 0; i < MV_COUNT(encodings); i++) {
        const double share = compare_matches(encodings[i], 20, GENOMES);
        assert_in_range((int)(1000 * share), 1000 / GENOMES + 1, 800);
    }
    compare_matches(mv_encoding_named("v2"), 4, 10);
    compare_matches(mv_encoding_named("v3"), 2, 5);
    mv_encoding_release(by_count);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(skipping_cycles_gives_the_same_outcomes),
        cmocka_unit_test(skipping_duplicates_gives_the_same_outcomes),
        cmocka_unit_test(genomes_that_share_steps_and_searches_fare_as_they_do_alone),
        cmocka_unit_test(a_match_gives_each_candidate_the_outcome_that_it_has_alone),
    };
    if (mv_evaluator_new(1, &evaluator, NULL) != MV_OK ||
        mv_vocabulary_load(&(mv_vocabulary_request){0}, &reflex, NULL) != MV_OK ||
        mv_vocabulary_load(&(mv_vocabulary_request){.is_hybrid = true}, &hybrid, NULL) != MV_OK ||
        mv_encoding_load("network", (int[]){4}, 1, (mv_vocabulary_request){0}, &network, NULL) !=
            MV_OK)
        return EXIT_FAILURE;
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    mv_evaluator_free(evaluator);
    mv_encoding_release(reflex);
    mv_encoding_release(hybrid);
    mv_encoding_release(network);
    return failures;
}
