/* Times the very code of `evolve`, run file included: on all ranks and threads, and then on one. */
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/clock.h"
#include "cli/command.h"
#include "cli/stop.h"
#include "run/run.h"

static int cores_of(const mv_evaluator *evaluator)
{
    return evaluator->ranks * evaluator->threads;
}

static mv_status measure(const mv_config *config, const char *path, mv_evaluator *evaluator,
                         double *seconds, mv_error *error)
{
    mv_option_values values = config->values;
    values.of[OPT_OUT].text = path;
    if (!values.of[OPT_SEED].text)
        values.of[OPT_SEED].text = "1";

    const mv_run_context context = {evaluator, config->command_line, NULL, config->listeners};
    const double start = mv_clock_seconds();
    mv_status status = mv_run_to_end(&values, &context, &(mv_run_remark){0}, error);
    *seconds = mv_clock_seconds() - start;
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
    const char *unit = call->evaluator->threads > 1 ? "core" : "rank";
    double together, alone;
    printf("                   millions of steps      millions a second a %s\n"
           "%ss   seconds    simulated      skipped       simulated      in all\n",
           unit, unit);
    MV_TRY(measure(call->config, path, call->evaluator, &together, error));
    if (cores_of(call->evaluator) > 1) {
        mv_evaluator *one;
        MV_TRY(mv_evaluator_new(1, &one, error));
        mv_evaluator_on_stop(one, stop_requested, NULL);
        const mv_status status = measure(call->config, path, one, &alone, error);
        mv_evaluator_free(one);
        MV_TRY(status);
        printf("speed-up over one %s: %.2f\n", unit, alone / together);
    }
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("peak memory of rank 0, the largest: %.0f MB\n", (double)usage.ru_maxrss / 1024);
    return MV_OK;
}

static mv_status run(const invocation *call, mv_error *error)
{
    const char *scratch = getenv("TMPDIR");
    char folder[PATH_MAX - 16], path[PATH_MAX];
    snprintf(folder, sizeof folder, "%s/marevo-XXXXXX", scratch && *scratch ? scratch : "/tmp");
    if (!mkdtemp(folder))
        return MV_FAIL(error, "%s: %s", folder, strerror(errno));
    snprintf(path, sizeof path, "%s/bench.h5", folder);
    const mv_status status = measure_all(call, path, error);
    rmdir(folder);
    return status == MV_STOPPED ? MV_FAIL(error, "stopped") : status;
}

const command command_bench = {
    .name = "bench",
    .usage = "[OPTIONS]",
    .summary = "time a run, by default the paper's v1 experiment with --seed 1",
    .spreads = true,
    .resumable = true,
    .run = run,
};
