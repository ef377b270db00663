#include "cli/command.h"

static mv_status run(const invocation *call, mv_error *error)
{
    return mv_print_rules(call->config, call->operands[0], stdout, error);
}

const command command_rules = {
    .name = "rules",
    .usage = "AGENT [--explain] [--prune] [OPTIONS]",
    .summary = "print an agent's rules or its table; explain or prune them",

    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
