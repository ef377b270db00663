/* Times the very code of `evolve`, run file included: on all ranks, and then on one. */
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/clock.h"
#include "cli/command.h"
#include "cli/run.h"
#include "cli/run_summary.h"

static mv_status measure(const arguments *a, const char *path, mv_cluster *cluster, double *seconds,
                         mv_error *error)
{
    option_values values = a->values;
    values.of[OPT_OUT].text = path;
    if (!values.of[OPT_SEED].text)
        values.of[OPT_SEED].text = "1";

    const double start = mv_clock_seconds();
    mv_status status = run_to_end(&values, cluster, a->command_line, error);
    *seconds = mv_clock_seconds() - start;
    run_summary summary = {0};
    if (status == MV_OK)
        status = run_summary_load(path, &summary, error);
    if (status == MV_OK) {
        const int ranks = mv_cluster_size(cluster);
        const double simulated = (double)(summary.steps - summary.steps_skipped) / 1e6;
        printf("%5d %9.2f %12.1f %12.1f %15.2f %11.2f\n", ranks, *seconds, simulated,
               (double)summary.steps_skipped / 1e6, simulated / *seconds / ranks,
               (double)summary.steps / 1e6 / *seconds / ranks);
        fflush(stdout);
    }
    run_summary_free(&summary);
    unlink(path);
    return status;
}

static mv_status measure_all(const arguments *a, const char *path, mv_cluster *cluster,
                             mv_error *error)
{
    double together, alone;
    puts("                   millions of steps      millions a second a rank\n"
         "ranks   seconds    simulated      skipped       simulated      in all");
    MV_TRY(measure(a, path, cluster, &together, error));
    if (mv_cluster_size(cluster) > 1) {
        mv_cluster *one;
        MV_TRY(mv_cluster_alone(cluster, &one, error));
        const mv_status status = measure(a, path, one, &alone, error);
        mv_cluster_close(one);
        MV_TRY(status);
        printf("speed-up over one rank: %.2f\n", alone / together);
    }
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("peak memory of rank 0, the largest: %.0f MB\n", (double)usage.ru_maxrss / 1024);
    return MV_OK;
}

static mv_status run(const arguments *a, mv_cluster *cluster, mv_error *error)
{
    const char *scratch = getenv("TMPDIR");
    char folder[PATH_MAX - 16], path[PATH_MAX];
    snprintf(folder, sizeof folder, "%s/marevo-XXXXXX", scratch && *scratch ? scratch : "/tmp");
    if (!mkdtemp(folder))
        return MV_FAIL(error, "%s: %s", folder, strerror(errno));
    snprintf(path, sizeof path, "%s/bench.h5", folder);
    const mv_status status = measure_all(a, path, cluster, error);
    rmdir(folder);
    return status == MV_STOPPED ? MV_FAIL(error, "stopped") : status;
}

const command command_bench = {
    .name = "bench",
    .usage = "[OPTIONS]",
    .summary = "time a run, by default the paper's v1 experiment with --seed 1",
    .bit = FOR_BENCH,
    .spreads = true,
    .resumable = true,
    .run = run,
};
