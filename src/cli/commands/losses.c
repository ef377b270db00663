#include "cli/command.h"

static mv_status run(const invocation *call, mv_error *error)
{
    mv_genome *genome = NULL;
    char *report = NULL;
    mv_status status = mv_genomes_load(call->operands, 1, call->config, &genome, error);
    if (status == MV_OK)
        status = mv_genome_losses(genome, call->config, &report, error);
    fputs(report ? report : "", stdout);
    mv_text_free(report);
    mv_genome_free(genome);
    return status;
}

const command command_losses = {
    .name = "losses",
    .usage = "AGENT [OPTIONS]",
    .summary = "why an agent loses: its lost episodes by situation, with what each costs",
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
