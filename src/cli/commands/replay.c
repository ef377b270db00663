#include "cli/command.h"

static mv_status run(const invocation *call, mv_error *error)
{
    return mv_save_replay(call->config, call->operands, call->operand_count, error);
}

const command command_replay = {
    .name = "replay",
    .usage = "AGENT... | --keys DIGITS --out PAGE.html [OPTIONS]",
    .summary = "write a web page that plays back an agent on the suite, and others as ghosts",
    .most_operands = MV_MAX_REPLAY_AGENTS,
    .run = run,
};
