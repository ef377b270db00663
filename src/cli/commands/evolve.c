#include <stdlib.h>
#include <string.h>

#include "cli/command.h"
#include "cli/job.h"
#include "cli/scores.h"

/* The suite fitness on each test seed. */
static mv_status score(const invocation *call, const mv_config *config, const mv_genome *genome,
                       double *scores, mv_error *error)
{
    mv_suite suite;
    mv_config_suite(config, &suite, error);
    const int32_t *seeds;
    int count;
    mv_config_scoring_seeds(config, &seeds, &count, error);
    const size_t levels = (size_t)mv_suite_level_count(&suite);
    static mv_outcome outcomes[MV_MAX_LISTED_LEVELS];
    _Static_assert(MV_TEST_SEEDS * MV_MAX_LEVELS <= MV_MAX_LISTED_LEVELS,
                   "there is room for either");
    const mv_status status =
        mv_evaluator_play_genome(call->evaluator, config, genome, seeds, count, outcomes, error);
    for (size_t i = 0; i < (size_t)count; i++)
        scores[i] = mv_suite_fitness(&suite, outcomes + i * levels);
    return status;
}

/* A built-in agent, if there is one of that name, and how the champion differs seed by seed. */
static mv_status print_baseline(const invocation *call, const mv_config *config, const char *name,
                                const double *champion, int count, mv_error *error)
{
    if (!mv_agent_is_built_in(name))
        return MV_OK;
    mv_genome *baseline;
    static double scores[MV_MAX_LISTED_LEVELS];
    mv_status status = mv_genome_load(name, NULL, &baseline, error);
    if (status == MV_OK)
        status = score(call, config, baseline, scores, error);
    mv_genome_free(baseline);
    if (status != MV_OK)
        return status;

    printf("%-12s ", name);
    print_mean(scores, count);
    printf(" on the same %s\n", mv_config_level_count(config, "levels") ? "levels" : "seeds");
    for (int i = 0; i < count; i++)
        scores[i] = champion[i] - scores[i];
    fputs("difference   ", stdout);
    print_mean(scores, count);
    puts(", paired");
    return MV_OK;
}

static mv_status print_baselines(const invocation *call, const mv_config *config,
                                 const mv_genome *champion, const mv_run_summary *summary,
                                 mv_error *error)
{
    static double replayed[MV_MAX_LISTED_LEVELS];
    const int count = !summary->has_unseen_levels ? 0
                      : summary->levels           ? summary->test_levels
                                                  : MV_TEST_SEEDS;
    const double *scores = count > MV_TEST_SEEDS ? replayed : summary->test;
    mv_status status = scores == replayed ? score(call, config, champion, replayed, error) : MV_OK;
    char hand_coded[32];
    snprintf(hand_coded, sizeof hand_coded, "hand-%s", mv_genome_encoding(champion));
    for (int i = 0; status == MV_OK && count > 0 && i < 2; i++)
        status =
            print_baseline(call, config, i ? "forward-jump" : hand_coded, scores, count, error);
    return status == MV_STOPPED ? MV_OK : status; /* the run itself is done */
}

static mv_status report(const invocation *call, const char *path, mv_error *error)
{
    if (strcmp(option_text(call->config, "format"), "json") == 0)
        return mv_run_print_json(path, stdout, error);
    mv_run_summary summary;
    mv_config *of_run = NULL; /* takes the run's suite along with its champion */
    mv_genome *champion = NULL;
    mv_status status = mv_run_summarise(path, &summary, error);
    if (status == MV_OK)
        status = mv_config_new("evaluate", &of_run, error);
    if (status == MV_OK)
        status = mv_genome_load(path, of_run, &champion, error);
    if (status == MV_OK) {
        mv_genome_write(champion, stdout, error);
        putchar('\n');
        print_run_summary(&summary);
        status = print_baselines(call, of_run, champion, &summary, error);
        printf("run file     %s\n", path);
    }
    mv_genome_free(champion);
    mv_config_free(of_run);
    return status;
}

static mv_status run(const invocation *call, mv_error *error)
{
    mv_run *evolving = NULL;
    mv_status status = job_force_if_due(call->config, error);
    if (status == MV_OK)
        status = mv_run_open(call->config, call->evaluator, &evolving, error);
    const int done_before = mv_run_generations_done(evolving);
    if (status == MV_OK)
        status = mv_run_finish(evolving, error);
    if (mv_run_generations_done(evolving) > done_before)
        job_note_advance();
    mv_run_close(evolving, NULL); /* finishing leaves nothing to write, however it ends */
    return status == MV_OK ? report(call, option_text(call->config, "out"), error) : status;
}

const command command_evolve = {
    .name = "evolve",
    .usage = "--out RUN.h5 [OPTIONS]",
    .summary = "one run; by default, the paper's v1 experiment",
    .spreads = true,
    .resumable = true,
    .run = run,
};
