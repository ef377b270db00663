#include "cli/command.h"
#include "config/config.h"
#include "level/print.h"

enum { MOST_AGENTS = 32 };

static mv_status draw(const invocation *call, mv_error *error)
{
    mv_genome *genomes[MOST_AGENTS];
    char *svg = NULL;
    MV_TRY(mv_genomes_load(call->operands, call->operand_count, call->config, genomes, error));
    const mv_status status =
        mv_genomes_picture(genomes, call->operands, call->operand_count, call->config, &svg, error);
    fputs(svg ? svg : "", stdout);
    mv_text_free(svg);
    for (int i = 0; i < call->operand_count; i++)
        mv_genome_free(genomes[i]);
    return status;
}

static mv_status run(const invocation *call, mv_error *error)
{
    const mv_settings *s = &call->config->settings;
    if (s->level_format > MV_AS_TEXT)
        return draw(call, error);
    if (call->operand_count > 0)
        return MV_REFUSE(
            error,
            "unexpected '%s': a level's file goes after --levels, and agents with --format svg",
            call->operands[0]);
    mv_episode_spec spec;
    MV_TRY(mv_settings_episode(s, &spec, error));
    return mv_level_print(&spec, s->level_format, stdout, error);
}

const command command_level = {
    .name = "level",
    .usage = "[AGENT... --format svg] [OPTIONS]",
    .summary = "print a level, or draw it with the paths that agents take",
    .most_operands = MOST_AGENTS,
    .run = run,
};
