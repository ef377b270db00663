#include "cli/command.h"

static mv_status run(const invocation *call, mv_error *error)
{
    return mv_print_trace(call->config, stdout, error);
}

const command command_trace = {
    .name = "trace",
    .usage = "--agent AGENT | --keys DIGITS [OPTIONS]",
    .summary = "print an episode, a line for each step",
    .run = run,
};
