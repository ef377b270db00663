#include "replay/trace.h"
#include "cli/command.h"
#include "config/config.h"

static mv_status run(const invocation *call, mv_error *error)
{
    const mv_settings *s = &call->config->settings;
    if (!s->agent == !s->keys)
        return MV_REFUSE(error, "give either --agent or --keys");
    if (s->explain && !s->agent)
        return MV_REFUSE(error, "--explain needs --agent");
    mv_genome *genome = NULL;
    MV_TRY(mv_genomes_load(&s->agent, s->agent != NULL, call->config, &genome, error));
    mv_trace trace = {.genome = genome, s->keys, s->view, s->explain};
    mv_status status = mv_settings_episode(s, &trace.spec, error);
    if (status == MV_OK)
        status = mv_trace_write(&trace, stdout, error);
    mv_genome_free(genome);
    return status;
}

const command command_trace = {
    .name = "trace",
    .usage = "--agent AGENT | --keys DIGITS [OPTIONS]",
    .summary = "print an episode, a line for each step",
    .run = run,
};
