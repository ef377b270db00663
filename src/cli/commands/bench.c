/* Times the very code of `evolve`, run file included: on all ranks and threads, and then on one. */
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/stop.h"

static int cores_of(const mv_evaluator *evaluator)
{
    return mv_evaluator_ranks(evaluator) * mv_evaluator_threads(evaluator);
}

static mv_status measure(const mv_config *config, const char *path, mv_evaluator *evaluator,
                         double *seconds, mv_error *error)
{
    const double start = seconds_now();
    mv_run *run;
    mv_status status = mv_run_open(config, evaluator, &run, error);
    if (status != MV_OK)
        return status;
    status = mv_run_finish(run, error);
    mv_run_close(run, NULL);
    *seconds = seconds_now() - start;
    mv_run_summary summary;
    if (status == MV_OK)
        status = mv_run_summarise(path, &summary, error);
    if (status == MV_OK) {
        const int cores = cores_of(evaluator);
        const double simulated = (double)(summary.steps - summary.steps_skipped) / 1e6;
        printf("%5d %9.3f %12.1f %12.1f %15.2f %11.2f\n", cores, *seconds, simulated,
               (double)summary.steps_skipped / 1e6, simulated / *seconds / cores,
               (double)summary.steps / 1e6 / *seconds / cores);
        fflush(stdout);
    }
    unlink(path);
    return status;
}

static mv_status measure_all(const invocation *call, const char *path, mv_error *error)
{
    const char *unit = mv_evaluator_threads(call->evaluator) > 1 ? "core" : "rank";
    double together, alone;
    printf("                   millions of steps      millions a second a %s\n"
           "%ss   seconds    simulated      skipped       simulated      in all\n",
           unit, unit);
    mv_status status = measure(call->config, path, call->evaluator, &together, error);
    if (status == MV_OK && cores_of(call->evaluator) > 1) {
        mv_evaluator *one;
        status = mv_evaluator_new(1, &one, error);
        mv_evaluator_on_stop(one, stop_requested, NULL);
        if (status == MV_OK && (status = measure(call->config, path, one, &alone, error)) == MV_OK)
            printf("speed-up over one %s: %.2f\n", unit, alone / together);
        mv_evaluator_free(one);
    }
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    if (status == MV_OK)
        printf("peak memory of rank 0, the largest: %.0f MB\n", (double)usage.ru_maxrss / 1024);
    return status;
}

static mv_status run(const invocation *call, mv_error *error)
{
    const char *scratch = getenv("TMPDIR"), *given = option_text(call->config, "out");
    char folder[PATH_MAX - 16], path[PATH_MAX];
    snprintf(folder, sizeof folder, "%s/marevo-XXXXXX",
             *given                ? given
             : scratch && *scratch ? scratch
                                   : "/tmp");
    if (!mkdtemp(folder)) {
        snprintf(error->message, sizeof error->message, "%.900s: %s", folder, strerror(errno));
        return MV_FAILED;
    }
    snprintf(path, sizeof path, "%s/bench.h5", folder);
    mv_status status = mv_config_set(call->config, "out", path, error);
    if (status == MV_OK && !*option_text(call->config, "seed"))
        status = mv_config_set(call->config, "seed", "1", error);
    if (status == MV_OK)
        status = measure_all(call, path, error);
    rmdir(folder);
    if (status == MV_STOPPED)
        *error = (mv_error){"stopped"};
    return status == MV_STOPPED ? MV_FAILED : status;
}

const command command_bench = {
    .name = "bench",
    .usage = "[--out FOLDER_FOR_SCRATCH] [OPTIONS]",
    .summary = "time a run, by default the paper's v1 experiment with --seed 1",
    .spreads = true,
    .resumable = true,
    .run = run,
};
