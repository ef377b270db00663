#include "replay/replay.h"
#include "base/output_file.h"
#include "cli/command.h"
#include "config/config.h"

static mv_status write_page(const void *replay, FILE *file, mv_error *error)
{
    return mv_replay_write(replay, file, error);
}

static mv_status record(const mv_genome *genome, const char *name, const mv_settings *s,
                        mv_error *error)
{
    if (!s->out)
        return MV_REFUSE(error, "say where the page goes, as in --out replay.html");
    if (mv_is_run_path(s->out))
        return MV_REFUSE(error, "--out: %s names a run file; end the page's name in .html", s->out);
    MV_TRY(mv_output_file_check(s->out, s->force, MV_REPLAY_SIGNATURE, error));
    const mv_replay replay = {genome, name, s->generation, &s->experiment.task.suite,
                              s->level_seed};
    return mv_output_file_write(s->out, write_page, &replay, error);
}

static mv_status run(const invocation *call, mv_error *error)
{
    mv_genome *genome;
    MV_TRY(mv_genomes_load(call->operands, 1, call->config, &genome, error));
    const mv_status status = record(genome, call->operands[0], &call->config->settings, error);
    mv_genome_free(genome);
    return status;
}

const command command_replay = {
    .name = "replay",
    .usage = "AGENT --out PAGE.html [OPTIONS]",
    .summary = "write a web page that plays back an agent on the suite",
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
