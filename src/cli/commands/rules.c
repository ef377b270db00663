#include "cli/agents.h"
#include "cli/command.h"

static mv_status run(const arguments *a, mv_cluster *cluster, mv_error *error)
{
    (void)cluster;
    cast c = {0};
    mv_status status = cast_load(a->operands, 1, &a->values, &c, error);
    const mv_genome *genome = &c.genomes[0];
    if (status == MV_OK && genome->rows == 0)
        status = MV_REFUSE(error, "%s has no rules", a->operands[0]);
    if (status == MV_OK)
        genome->kind->operations->write(genome, stdout);
    cast_free(&c);
    return status;
}

const command command_rules = {
    .name = "rules",
    .usage = "AGENT [OPTIONS]",
    .summary = "print an agent's rules, or its table, in the text format",
    .bit = FOR_RULES,
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
