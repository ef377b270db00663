/* The public calls, used as a program outside the project would. */
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include <hdf5.h>

#include "calls.h"

enum { LEVELS = 2, GENOMES = 10, SEEDS = 3, EPISODES = GENOMES * SEEDS * LEVELS, GENES = 20 * 12 };

static char folder[] = "/tmp/marevo-test-XXXXXX";
static const int32_t seeds[SEEDS] = {5, 6, 7};

static mv_config *small_config(void)
{
    static const char *const options[][2] = {
        {"length", "100"}, {"difficulties", "1,5"}, {"types", "0"},       {"mu", "2"},
        {"lambda", "8"},   {"seed", "3"},           {"generations", "30"}};
    mv_config *config;
    OK(mv_config_new(NULL, &config, &error));
    for (size_t i = 0; i < sizeof options / sizeof *options; i++)
        OK(mv_config_set(config, options[i][0], options[i][1], &error));
    return config;
}

static const char *get(const mv_config *config, const char *name)
{
    const char *text;
    OK(mv_config_get(config, name, &text, &error));
    return text;
}

static mv_config *config_for_file(const char *name)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    mv_config *config = small_config();
    OK(mv_config_set(config, "out", path, &error));
    return config;
}

static void discard(mv_config *config)
{
    unlink(get(config, "out"));
    mv_config_free(config);
}

static mv_evaluator *evaluator_of(int threads)
{
    mv_evaluator *evaluator;
    OK(mv_evaluator_new(threads, &evaluator, &error));
    return evaluator;
}

TEST(a_config_gives_the_values_in_force_and_survives_a_refusal)
{
    mv_config *config = small_config(), *copy;
    assert_string_equal(get(config, "time_limit"), "20");
    assert_string_equal(get(config, "max-time"), "");
    OK(mv_config_set(config, "mutation", "5e-2", &error));
    REFUSED(mv_config_set(config, "mutation", "2", &error), "not from 0 to 1");
    REFUSED(mv_config_set(config, "mutatoin", "0", &error), "did you mean --mutation?");
    OK(mv_config_copy(config, &copy, &error));
    OK(mv_config_set(config, "mutation", NULL, &error));
    assert_string_equal(get(config, "mutation"), "0.1");
    mv_config_free(config);
    assert_string_equal(get(copy, "action-mutation"), "0.05");

    OK(mv_config_set(copy, "genome", "table", &error));
    assert_string_equal(get(copy, "strategy"), "roulette");
    OK(mv_config_check(copy, &error));
    OK(mv_config_set(copy, "rules", "3", &error));
    REFUSED(mv_config_check(copy, &error), "has no use for --rules");
    mv_config_free(copy);
    REFUSED(mv_config_new("fly", &config, &error), "no command");
}

TEST(a_command_line_leaves_its_operands)
{
    char *argv[] = {"program", "a", "--mu", "7", "--level-seeds=3,1,3", "--", "--b", NULL};
    int argc = 7, count;
    const int32_t *scoring;
    mv_config *config = small_config();
    OK(mv_config_parse(config, &argc, argv, &error));
    assert_int_equal(argc, 3);
    assert_string_equal(argv[2], "--b");
    assert_string_equal(get(config, "mu"), "7");
    OK(mv_config_scoring_seeds(config, &scoring, &count, &error));
    assert_true(count == 2 && scoring[0] == 3 && scoring[1] == 1);
    REFUSED(mv_config_parse(config, &(int){2}, (char *[]){"program", "--mu"}, &error),
            "needs a value");
    mv_config_free(config);
}

TEST(any_threads_and_the_plain_loop_give_the_same_outcomes)
{
    mv_config *config = small_config();
    mv_gene genes[GENOMES * GENES];
    mv_outcome expected[EPISODES], outcomes[EPISODES];
    mv_suite suite;
    assert_int_equal(mv_genes_count(config), GENES);
    OK(mv_config_suite(config, &suite, &error));
    OK(mv_genes_draw(config, 1, genes, GENOMES, &error));
    OK(mv_genes_mutate(config, 2, genes, GENOMES, &error));
    for (int i = 0; i < GENOMES; i++) {
        mv_genome *genome;
        mv_agent agent;
        OK(mv_genome_new(config, genes + i * GENES, &genome, &error));
        OK(mv_agent_make(genome, &agent, &error));
        mv_genome_free(genome);
        for (int seed = 0; seed < SEEDS; seed++)
            OK(mv_suite_play(&suite, &agent, seeds[seed], &expected[(i * SEEDS + seed) * LEVELS],
                             &error));
        mv_agent_free(&agent);
    }
    for (int threads = 1; threads <= 5; threads++) {
        mv_evaluator *evaluator = evaluator_of(threads);
        memset(outcomes, 0, sizeof outcomes);
        OK(mv_evaluator_play(evaluator, config, genes, GENOMES, seeds, SEEDS, outcomes, &error));
        assert_same(outcomes, expected, EPISODES);
        mv_evaluator_free(evaluator);
    }
    mv_config_free(config);
}

static bool is_set(void *flag)
{
    return *(bool *)flag;
}

TEST(an_evaluator_refuses_what_it_cannot_play_and_stops_when_asked)
{
    mv_config *config = small_config();
    mv_evaluator *evaluator = evaluator_of(3), *none;
    mv_gene genes[GENOMES * GENES] = {[GENES + 13] = 2};
    mv_outcome outcomes[EPISODES];
    REFUSED(mv_evaluator_play(evaluator, config, genes, 2, seeds, 1, outcomes, &error),
            "genome 1: row 1 has 2 for jump, not -1 to 1");
    REFUSED(mv_genes_mutate(config, 1, genes, 2, &error), "genome 1");
    REFUSED(mv_evaluator_play(evaluator, config, genes, -1, seeds, 1, outcomes, &error),
            "genome_count");
    REFUSED(mv_evaluator_play(evaluator, config, genes, 5000, seeds, 5000, outcomes, &error),
            "limit");
    REFUSED(mv_evaluator_play(evaluator, NULL, genes, 1, seeds, 1, outcomes, &error),
            "'config' is NULL");
    REFUSED(mv_evaluator_end_timing(evaluator, &(mv_decision_times){0}, &error), "not started");
    REFUSED(mv_evaluator_new(-1, &none, &error), "threads");
    assert_int_equal(mv_evaluator_new(-1, &none, NULL), MV_BAD_INPUT);
    mv_evaluator_free(evaluator);

    evaluator = evaluator_of(1);
    bool stop = true;
    mv_evaluator_on_stop(evaluator, is_set, &stop);
    assert_int_equal(mv_evaluator_play(evaluator, config, genes, 1, seeds, 1, outcomes, &error),
                     MV_STOPPED);
    stop = false;
    OK(mv_evaluator_play(evaluator, config, genes, 1, seeds, 1, outcomes, &error));
    mv_evaluator_free(evaluator);
    mv_config_free(config);
}

TEST(a_child_of_fork_is_refused_and_not_left_waiting_for_lost_threads)
{
    mv_config *config = small_config();
    mv_evaluator *evaluator = evaluator_of(2);
    mv_outcome outcomes[LEVELS];
    const pid_t child = fork();
    if (child == 0)
        _exit(
            mv_evaluator_play(evaluator, config, (mv_gene[GENES]){0}, 1, seeds, 1, outcomes, NULL));
    int status;
    waitpid(child, &status, 0);
    assert_int_equal(WEXITSTATUS(status), MV_BAD_INPUT);
    mv_evaluator_free(evaluator);
    mv_config_free(config);
}

static void *run_to_end(void *config)
{
    mv_evaluator *evaluator;
    mv_run *run = NULL;
    const bool done = mv_evaluator_new(2, &evaluator, NULL) == MV_OK &&
                      mv_run_open(config, evaluator, &run, NULL) == MV_OK &&
                      mv_run_finish(run, NULL) == MV_OK;
    mv_run_close(run, NULL);
    mv_evaluator_free(evaluator);
    return done ? config : NULL;
}

static mv_run_summary summary_of(const mv_config *config)
{
    mv_run_summary summary;
    OK(mv_run_summarise(get(config, "out"), &summary, &error));
    return summary;
}

static void assert_same_run(const mv_config *a, const mv_config *b)
{
    const mv_run_summary first = summary_of(a), second = summary_of(b);
    assert_true(first.finished && first.mean_best == second.mean_best &&
                first.steps == second.steps);
    assert_memory_equal(first.test, second.test, sizeof first.test);
}

TEST(two_runs_go_on_at_once_and_equal_one_alone)
{
    mv_config *alone = config_for_file("alone.h5"),
              *both[] = {config_for_file("a.h5"), config_for_file("b.h5")};
    assert_non_null(run_to_end(alone));
    pthread_t threads[2];
    for (int i = 0; i < 2; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, run_to_end, both[i]), 0);
    for (int i = 0; i < 2; i++) {
        void *done;
        pthread_join(threads[i], &done);
        assert_non_null(done);
        assert_same_run(both[i], alone);
        discard(both[i]);
    }
    discard(alone);
}

static void note_progress(void *latest, const mv_progress *progress)
{
    *(mv_progress *)latest = *progress;
}

TEST(a_run_has_one_writer_can_be_read_meanwhile_and_goes_on_after_a_stop)
{
    mv_config *config = config_for_file("run.h5"), *unbroken = config_for_file("unbroken.h5");
    mv_evaluator *evaluator = evaluator_of(1);
    mv_run *run, *second;
    mv_progress progress;
    bool stop = false;
    mv_evaluator_on_stop(evaluator, is_set, &stop);
    mv_config_on_progress(config, note_progress, &progress);
    OK(mv_config_set(config, "resume", "on", &error));
    OK(mv_run_open(config, evaluator, &run, &error));
    for (int attempt = 0; attempt < 2; attempt++)
        REFUSED(mv_run_open(config, evaluator, &second, &error), "this one has it open");
    OK(mv_run_step(run, &error));
    stop = true;
    assert_int_equal(mv_run_finish(run, &error), MV_STOPPED);
    assert_int_equal(summary_of(config).generations_done, 1);
    stop = false;
    OK(mv_run_step(run, &error));
    OK(mv_run_close(run, &error));

    OK(mv_run_open(config, evaluator, &run, &error));
    assert_int_equal(mv_run_generations_left(run), 28);
    OK(mv_run_finish(run, &error));
    assert_true(progress.done == 30 && progress.total == 30 && progress.done_before == 2);
    REFUSED(mv_run_step(run, &error), "all 30 generations are done");
    OK(mv_run_close(run, &error));
    assert_non_null(run_to_end(unbroken));
    assert_same_run(config, unbroken);
    discard(config);
    discard(unbroken);
    mv_evaluator_free(evaluator);
}

static herr_t count_error(hid_t stack, void *count)
{
    (void)stack;
    return ++*(int *)count;
}

TEST(the_hosts_hdf5_error_handler_is_left_as_found_and_not_called)
{
    int count = 0;
    H5Eset_auto2(H5E_DEFAULT, count_error, &count);
    mv_config *config = config_for_file("run.h5");
    mv_genome *champion;
    assert_non_null(run_to_end(config));
    OK(mv_genome_load(get(config, "out"), config, &champion, &error));
    assert_int_equal(truncate(get(config, "out"), 3000), 0);
    REFUSED(mv_run_summarise(get(config, "out"), &(mv_run_summary){0}, &error), "cut off");
    assert_int_equal(count, 0);
    H5Fclose(H5I_INVALID_HID);
    assert_int_equal(count, 1);
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
    mv_genome_free(champion);
    discard(config);
}

TEST(ask_and_tell_breed_what_a_run_does_and_keep_their_order)
{
    mv_config *config = config_for_file("run.h5");
    mv_evaluator *evaluator = evaluator_of(2);
    mv_search *search;
    mv_outcome outcomes[EPISODES] = {0};
    const mv_gene *genes;
    const int32_t *asked;
    int count, seed_count;
    double best, mean_best = 0;
    OK(mv_search_new(config, &search, &error));
    REFUSED(mv_search_tell(search, outcomes, 20, &error), "nothing has been asked");
    REFUSED(mv_search_best(search, &genes, &best, &error), "no generation");
    while (mv_search_generations_done(search) < 30) {
        OK(mv_search_ask(search, &genes, &count, &asked, &seed_count, &error));
        REFUSED(mv_search_ask(search, &genes, &count, &asked, &seed_count, &error),
                "not been answered");
        REFUSED(mv_search_tell(search, outcomes, 19, &error), "20 episodes were asked for");
        outcomes[3].ending = MV_NOT_ENDED;
        REFUSED(mv_search_tell(search, outcomes, 20, &error), "outcome 3");
        OK(mv_evaluator_play(evaluator, config, genes, count, asked, seed_count, outcomes, &error));
        OK(mv_search_tell(search, outcomes, count * seed_count * LEVELS, &error));
        OK(mv_search_best(search, &genes, &best, &error));
        mean_best += best / 30;
    }
    mv_search_free(search);
    assert_non_null(run_to_end(config));
    assert_true(summary_of(config).mean_best == mean_best);

    OK(mv_config_set(config, "seed", NULL, &error));
    OK(mv_search_new(config, &search, &error));
    assert_string_not_equal(get(mv_search_config(search), "seed"), "");
    mv_search_free(search);
    mv_evaluator_free(evaluator);
    discard(config);
}

TEST(ask_and_tell_race_as_a_run_does)
{
    mv_config *config = config_for_file("race.h5");
    static const char *const options[][2] = {
        {"genome", "reflex"}, {"generations", "5"}, {"lambda", "64"}, {"race-length", "80"}};
    for (size_t i = 0; i < sizeof options / sizeof *options; i++)
        OK(mv_config_set(config, options[i][0], options[i][1], &error));
    mv_search *search;
    mv_evaluator *evaluator;
    OK(mv_search_new(config, &search, &error));
    OK(mv_evaluator_new(1, &evaluator, &error));
    static mv_outcome outcomes[100 * LEVELS];
    const mv_gene *genes;
    double best, mean_best = 0;
    for (int done = 0, count, seed_count; done < 5;) {
        const int32_t *asked;
        OK(mv_search_ask(search, &genes, &count, &asked, &seed_count, &error));
        assert_in_range(count * seed_count, 1, 100);
        OK(mv_evaluator_play(evaluator, mv_search_config(search), genes, count, asked, seed_count,
                             outcomes, &error));
        OK(mv_search_tell(search, outcomes, count * seed_count * LEVELS, &error));
        if (mv_search_generations_done(search) > done) {
            OK(mv_search_best(search, &genes, &best, &error));
            mean_best += best / 5;
            done++;
        }
    }
    assert_non_null(run_to_end(config));
    assert_true(summary_of(config).mean_best == mean_best);
    mv_search_free(search);
    mv_evaluator_free(evaluator);
    discard(config);
}

TEST(levels_come_from_strings_and_arrays)
{
    const mv_level_text levels[] = {
        {"flat", "M-----------\r\nXXXXXXXXXXXX"},
        {NULL, "M-------------------------XXX-----------------------", 2, 26}};
    mv_config *config;
    mv_evaluator *evaluator;
    mv_genome *genome;
    mv_outcome outcomes[2];
    OK(mv_config_new(NULL, &config, &error));
    OK(mv_evaluator_new(2, &evaluator, &error));
    OK(mv_genome_load("forward-jump", NULL, &genome, &error));
    OK(mv_config_set_levels(config, "levels", levels, 2, &error));
    REFUSED(mv_config_set_levels(config, "levels", &(mv_level_text){"bad", "--\nXp"}, 1, &error),
            "bad:2:2");
    assert_int_equal(mv_config_level_count(config, "levels"), 2);
    assert_string_equal(mv_config_level_name(config, 1), "level 1");
    OK(mv_evaluator_play_genome(evaluator, config, genome, (int32_t[]){0, 1}, 2, outcomes, &error));
    assert_int_equal(outcomes[0].ending, MV_WON);
    assert_int_equal(outcomes[1].ending, MV_FELL);
    REFUSED(
        mv_evaluator_play_genome(evaluator, config, genome, (int32_t[]){2}, 1, outcomes, &error),
        "names none");
    mv_genome_free(genome);
    mv_evaluator_free(evaluator);
    mv_config_free(config);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_config_gives_the_values_in_force_and_survives_a_refusal),
        cmocka_unit_test(a_command_line_leaves_its_operands),
        cmocka_unit_test(any_threads_and_the_plain_loop_give_the_same_outcomes),
        cmocka_unit_test(an_evaluator_refuses_what_it_cannot_play_and_stops_when_asked),
        cmocka_unit_test(a_child_of_fork_is_refused_and_not_left_waiting_for_lost_threads),
        cmocka_unit_test(two_runs_go_on_at_once_and_equal_one_alone),
        cmocka_unit_test(a_run_has_one_writer_can_be_read_meanwhile_and_goes_on_after_a_stop),
        cmocka_unit_test(the_hosts_hdf5_error_handler_is_left_as_found_and_not_called),
        cmocka_unit_test(ask_and_tell_breed_what_a_run_does_and_keep_their_order),
        cmocka_unit_test(ask_and_tell_race_as_a_run_does),
        cmocka_unit_test(levels_come_from_strings_and_arrays),
    };
    if (!mkdtemp(folder))
        return EXIT_FAILURE;
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    return rmdir(folder) == 0 ? failures : EXIT_FAILURE;
}
