#include <sys/stat.h>

#include "cli/command.h"
#include "cli/scores.h"

static mv_status run(const invocation *call, mv_error *error)
{
    const char *path = call->operands[0];
    struct stat file;
    if (stat(path, &file) == 0 && S_ISDIR(file.st_mode))
        return mv_sweep_report(path, stdout, error);
    mv_run_summary summary;
    const mv_status status = mv_run_summarise(path, &summary, error);
    if (status != MV_OK)
        return status;
    printf("run file     %s\n", path);
    print_run_summary(&summary);
    return mv_run_print_info(path, stdout, error);
}

const command command_info = {
    .name = "info",
    .usage = "RUN.h5 | DIR",
    .summary = "a run's options, progress and command; or a sweep's progress and best cells",
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
