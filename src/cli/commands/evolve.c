#include "cli/command.h"
#include "cli/run.h"
#include "cli/run_summary.h"

/* The hand-coded set on the champion's test seeds, and the difference seed by seed. */
static mv_status print_baseline(const run_summary *summary, mv_cluster *cluster, mv_error *error)
{
    char name[32];
    snprintf(name, sizeof name, "hand-%s", summary->facts->kind->name);
    if (!mv_genome_is_built_in(name))
        return MV_OK;
    mv_genome hand;
    MV_TRY(mv_genome_built_in(name, &hand, error));
    mv_task task = summary->settings.experiment.task;
    task.rows = hand.rows;
    const mv_evaluator evaluator = mv_cluster_evaluator(cluster);
    double scores[MV_TEST_SEEDS];
    const mv_status status = mv_score_on_seeds(&evaluator, &task, hand.genes, MV_FIRST_TEST_SEED,
                                               MV_TEST_SEEDS, scores, error);
    mv_genome_free(&hand);
    if (status != MV_OK)
        return status == MV_STOPPED ? MV_OK : status; /* the run itself is done */

    printf("%-12s ", name);
    print_estimate(mv_estimate_mean(scores, MV_TEST_SEEDS), stdout);
    puts(" on the same seeds");
    for (int i = 0; i < MV_TEST_SEEDS; i++)
        scores[i] = summary->champion.test[i] - scores[i];
    fputs("difference   ", stdout);
    print_estimate(mv_estimate_mean(scores, MV_TEST_SEEDS), stdout);
    puts(", paired");
    return MV_OK;
}

static mv_status run(const arguments *a, mv_cluster *cluster, mv_error *error)
{
    MV_TRY(run_to_end(&a->values, cluster, a->command_line, error));
    const char *path = a->values.of[OPT_OUT].text;
    run_summary summary = {0};
    mv_status status = run_summary_load(path, &summary, error);
    if (status == MV_OK) {
        const mv_genome champion = {summary.facts->kind, summary.facts->shape.rows,
                                    summary.champion.genes};
        champion.kind->operations->write(&champion, stdout);
        putchar('\n');
        run_summary_print_scores(&summary, stdout);
        status = print_baseline(&summary, cluster, error);
        printf("run file     %s\n", path);
    }
    run_summary_free(&summary);
    return status;
}

const command command_evolve = {
    .name = "evolve",
    .usage = "--out RUN.h5 [OPTIONS]",
    .summary = "one run; by default, the paper's v1 experiment",
    .bit = FOR_EVOLVE,
    .spreads = true,
    .resumable = true,
    .run = run,
};
