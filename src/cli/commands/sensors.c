#include "cli/command.h"

static mv_status run(const invocation *call, mv_error *error)
{
    return mv_print_sensors(call->config, stdout, error);
}

const command command_sensors = {
    .name = "sensors",
    .usage = "[OPTIONS]",
    .summary = "list what reflex rules can sense and do, as a vocabulary file to edit",
    .run = run,
};
