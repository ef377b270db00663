#include <sys/stat.h>

#include "cli/command.h"
#include "cli/run_summary.h"
#include "cli/sweep/report.h"

static void print_run(const run_summary *summary, const char *path)
{
    const mv_run_facts *facts = summary->facts;
    printf("run file     %s\n", path);
    run_summary_print_scores(summary, stdout);

    puts("\nOptions:");
    for (int id = 0; id < OPTION_COUNT; id++) {
        enum { LONGEST = 70 };
        const char *text = summary->stored.values.of[id].text;
        if (text)
            printf("  %s = %.*s%s\n", options[id].name, LONGEST, text,
                   strlen(text) > LONGEST ? "..." : "");
    }

    puts("\nStarts:");
    for (const mv_provenance *p = facts->starts; p < facts->starts + facts->start_count; p++)
        printf("  %s at generation %d, %d %s on %s%s%s\n    marevo %s (%s); %s; %s\n", p->started,
               p->first_generation, p->ranks, p->ranks == 1 ? "rank" : "ranks", p->hosts,
               *p->slurm_job ? ", SLURM job " : "", p->slurm_job, p->version, p->commit,
               p->compiler, p->libraries);

    fputs("\nTo repeat it, with another --out:\n  ", stdout);
    run_summary_print_command(summary, path, stdout);
    putchar('\n');
}

static mv_status run(const arguments *a, mv_cluster *cluster, mv_error *error)
{
    (void)cluster;
    struct stat file;
    if (stat(a->operands[0], &file) == 0 && S_ISDIR(file.st_mode))
        return report_sweep(a->operands[0], stdout, error);
    run_summary summary = {0};
    const mv_status status = run_summary_load(a->operands[0], &summary, error);
    if (status == MV_OK)
        print_run(&summary, a->operands[0]);
    run_summary_free(&summary);
    return status;
}

const command command_info = {
    .name = "info",
    .usage = "RUN.h5 | DIR",
    .summary = "a run's options, progress and command; or a sweep's progress and best cells",
    .bit = FOR_INFO,
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
