/* The shortcuts change how much is simulated, and nothing else. */
#include <stdlib.h>
#include <string.h>

#include "check.h"
#include "genome/operators.h"
#include "genome/reflex/load.h"
#include "genome/registry.h"
#include "genome/rule.h"
#include "play/duplicates.h"
#include "play/player.h"

enum { LEVELS = 3, GENOMES = 40, EPISODES = GENOMES * LEVELS };

static mv_status play_here(void *player, const mv_batch *batch, mv_outcome *outcomes,
                           mv_effort *effort, mv_error *error)
{
    const int count = batch->genome_count * mv_suite_level_count(&batch->task.suite);
    for (int seed = 0; seed < batch->seed_count; seed++) {
        MV_TRY(mv_player_play(player, batch, (mv_chunk){seed * count, count}, NULL, outcomes,
                              effort, error));
    }
    return MV_OK;
}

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

static const mv_encoding *reflex, *hybrid;

static const mv_encoding *playable(const char *name)
{
    return strcmp(name, "reflex") == 0   ? reflex
           : strcmp(name, "hybrid") == 0 ? hybrid
                                         : mv_encoding_named(name);
}

/* Returns the steps skipped. */
static int64_t compare_cycles(const char *encoding, int rounds, int genomes)
{
    static mv_outcome plain[EPISODES], quick[EPISODES];
    gsl_rng *rng = mv_random_alloc();
    mv_player player = {0};
    mv_effort without = {0}, with = {0};
    mv_error error;
    for (int32_t seed = 0; seed < rounds; seed++) {
        mv_random_start(rng, 7, seed, MV_FOR_RANDOM_GENOMES);
        mv_batch batch = {random_task(playable(encoding), rng), 1, genomes, &seed, NULL};
        mv_gene *genes = random_genomes(&batch.task, rng);
        batch.genes = genes;
        assert_int_equal(play_here(&player, &batch, plain, &without, &error), MV_OK);
        batch.task.shortcuts = MV_SKIP_CYCLES;
        assert_int_equal(play_here(&player, &batch, quick, &with, &error), MV_OK);
        assert_same(plain, quick, genomes * LEVELS);
        free(genes);
    }
    assert_int_equal(without.steps_skipped, 0);
    assert_int_equal(with.steps_simulated + with.steps_skipped, without.steps_simulated);
    mv_player_free(&player);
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
    mv_player player = {0};
    const mv_evaluator evaluator = {play_here, &player};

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
        assert_int_equal(play_here(&player, &batch, plain, &without, &error), MV_OK);
        assert_int_equal(mv_duplicates_play(duplicates, &evaluator, &batch, quick, &with, &error),
                         MV_OK);
        assert_same(plain, quick, TOTAL);
        assert_int_equal(with.steps_simulated + with.steps_skipped, without.steps_simulated);
        assert_true(with.steps_skipped > 0);
        assert_int_equal(with.steps_simulated == 0, round % 4 >= 2);
    }
    mv_player_free(&player);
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

/* Each challenger is the incumbent with a rule of another genome put in, or one taken out, or both.
 */
static void make_challengers(const mv_batch *batch, const gsl_rng *rng)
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
static double compare_packs(const mv_encoding *encoding, int rounds, int genomes)
{
    static mv_outcome plain[EPISODES], quick[EPISODES];
    static mv_behaviour plain_ways[EPISODES], quick_ways[EPISODES];
    static mv_timing timing;
    gsl_rng *rng = mv_random_alloc();
    mv_player player = {0};
    mv_effort alone = {.timing = &timing, .behaviours = plain_ways};
    mv_effort shared = {.behaviours = quick_ways};
    for (int32_t seed = 0; seed < rounds; seed++) {
        mv_random_start(rng, 10, seed, MV_FOR_RANDOM_GENOMES);
        mv_batch batch = {random_task(encoding, rng), 1, genomes, &seed, NULL};
        mv_gene *genes = random_genomes(&batch.task, rng);
        batch.genes = genes;
        if (encoding->rule_format)
            make_challengers(&batch, rng);
        else
            make_kin(&batch, genes, rng);
        assert_int_equal(play_here(&player, &batch, plain, &alone, NULL), MV_OK);
        batch.task.shortcuts = MV_SKIP_DUPLICATES | (seed % 2 ? MV_SKIP_CYCLES : 0);
        assert_int_equal(play_here(&player, &batch, quick, &shared, NULL), MV_OK);
        assert_same(plain, quick, genomes * LEVELS);
        for (int i = 0; i < genomes * LEVELS; i++) {
            assert_memory_equal(&plain_ways[i], &quick_ways[i],
                                offsetof(mv_behaviour, mean_height) + sizeof(float));
            assert_int_equal(plain_ways[i].nodes, quick_ways[i].nodes);
        }
        free(genes);
    }
    assert_int_equal(shared.steps_simulated + shared.steps_skipped, alone.steps_simulated);
    mv_player_free(&player);
    free(rng);
    return (double)shared.steps_simulated / (double)alone.steps_simulated;
}

TEST(genomes_that_share_steps_and_searches_fare_as_they_do_alone)
{
    assert_true(compare_packs(mv_encoding_named("v1"), 30, GENOMES) < 0.5);
    assert_true(compare_packs(mv_encoding_named("table"), 10, GENOMES) < 0.5);
    assert_true(compare_packs(mv_encoding_named("v2"), 6, 10) < 0.8);
    assert_true(compare_packs(mv_encoding_named("v3"), 2, 5) < 1);
    compare_packs(reflex, 4, GENOMES);
    compare_packs(hybrid, 2, 4);
}

/* Returns the share of the steps that the heats had to play. */
static double compare_heats(const mv_encoding *encoding, int rounds, int genomes)
{
    static mv_outcome plain[EPISODES], quick[EPISODES];
    gsl_rng *rng = mv_random_alloc();
    mv_player player = {0};
    mv_effort alone = {0}, shared = {0};
    for (int32_t seed = 0; seed < rounds; seed++) {
        mv_random_start(rng, 9, seed, MV_FOR_RANDOM_GENOMES);
        mv_batch batch = {random_task(encoding, rng), 1, genomes, &seed, NULL};
        mv_gene *genes = random_genomes(&batch.task, rng);
        batch.genes = genes;
        batch.task.shortcuts = seed % 2 ? MV_SKIP_CYCLES : 0;
        make_challengers(&batch, rng);
        assert_int_equal(play_here(&player, &batch, plain, &alone, NULL), MV_OK);

        mv_heat heats[LEVELS];
        for (int level = 0; level < LEVELS; level++)
            heats[level] = (mv_heat){seed, level, 0, genomes, level * genomes};
        batch.task.shortcuts |= MV_SKIP_DUPLICATES;
        batch.heat_count = LEVELS;
        batch.heats = heats;
        assert_int_equal(
            mv_player_play(&player, &batch, (mv_chunk){0, LEVELS}, NULL, quick, &shared, NULL),
            MV_OK);
        for (int i = 0; i < genomes * LEVELS; i++)
            assert_same(&plain[i], &quick[i % LEVELS * genomes + i / LEVELS], 1);
        free(genes);
    }
    mv_player_free(&player);
    free(rng);
    return (double)(shared.steps_simulated + shared.steps_skipped) /
           (double)(alone.steps_simulated + alone.steps_skipped);
}

TEST(a_heat_gives_each_genome_the_outcome_that_it_has_alone)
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
        const double share = compare_heats(encodings[i], 20, GENOMES);
        assert_in_range((int)(1000 * share), 1000 / GENOMES + 1, 800);
    }
    compare_heats(mv_encoding_named("v2"), 4, 10);
    compare_heats(mv_encoding_named("v3"), 2, 5);
    mv_encoding_release(by_count);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(skipping_cycles_gives_the_same_outcomes),
        cmocka_unit_test(skipping_duplicates_gives_the_same_outcomes),
        cmocka_unit_test(genomes_that_share_steps_and_searches_fare_as_they_do_alone),
        cmocka_unit_test(a_heat_gives_each_genome_the_outcome_that_it_has_alone),
    };
    if (mv_vocabulary_load(&(mv_vocabulary_request){0}, &reflex, NULL) != MV_OK ||
        mv_vocabulary_load(&(mv_vocabulary_request){.is_hybrid = true}, &hybrid, NULL) != MV_OK)
        return EXIT_FAILURE;
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    mv_encoding_release(reflex);
    mv_encoding_release(hybrid);
    return failures;
}
