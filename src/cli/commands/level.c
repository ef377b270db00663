#include "cli/command.h"

static mv_status run(const invocation *call, mv_error *error)
{
    return mv_print_level(call->config, call->operands, call->operand_count, stdout, error);
}

const command command_level = {
    .name = "level",
    .usage = "[AGENT... --format svg] [OPTIONS]",
    .summary = "print a level, or draw it with the paths that agents take",
    .most_operands = MV_MAX_PICTURED_AGENTS,
    .run = run,
};
