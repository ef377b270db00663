#include "cli/command.h"
#include "cli/job.h"
#include "cli/progress.h"
#include "cli/stop.h"
#include "mpi/job_pool.h"
#include "sweep/request.h"

static mv_status run(const invocation *call, mv_error *error)
{
    if (call->config->settings.dry_run)
        stop_after(0);
    const mv_sweep_context context = {
        call->config, {mv_job_pool_lead, call->evaluator}, stdout, print_failure, job_note_advance};
    return mv_sweep_carry_out(&context, error);
}

static void conclude(mv_evaluator *evaluator, bool is_rank_0)
{
    if (is_rank_0)
        mv_job_pool_close(evaluator);
    else
        mv_job_pool_serve(evaluator, mv_sweep_work);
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
    .conclude = conclude,
};
