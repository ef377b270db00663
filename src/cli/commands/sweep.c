#include <string.h>

#include "cli/command.h"
#include "cli/job.h"
#include "cli/progress.h"
#include "cli/stop.h"

static void note_failure(void *context, const char *message)
{
    (void)context;
    print_failure(message);
}

static void note_advance(void *context)
{
    (void)context;
    job_note_advance();
}

static mv_status run(const invocation *call, mv_error *error)
{
    if (strcmp(option_text(call->config, "dry-run"), "on") == 0)
        stop_after(0);
    char *report;
    const mv_status status =
        mv_sweep_finish(call->config, call->evaluator,
                        &(mv_sweep_listener){note_failure, note_advance}, &report, error);
    fputs(report ? report : "", stdout);
    mv_text_free(report);
    return status;
}

const command command_sweep = {
    .name = "sweep",
    .usage = "--out DIR [OPTIONS]\n\n"
             "Any option of a run may be a comma list, and every combination is a cell. An option\n"
             "that is itself a list is swept by giving it several times. Run again, a sweep does\n"
             "only what is missing, and takes the options that are left out from its folder.",
    .summary = "many runs: a grid of options, times repeats",
    .spreads = true,
    .resumable = true,
    .run = run,
};
