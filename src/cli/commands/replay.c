#include "replay/replay.h"
#include "cli/agents.h"
#include "cli/command.h"
#include "cli/output_file.h"

static mv_status write_page(const void *replay, FILE *file, mv_error *error)
{
    return mv_replay_write(replay, file, error);
}

static mv_status record(const arguments *a, cast *c, mv_error *error)
{
    MV_TRY(cast_load(a->operands, 1, &a->values, c, error));
    const settings *s = &c->settings;
    if (!s->out)
        return MV_REFUSE(error, "say where the page goes, as in --out replay.html");
    if (mv_is_run_path(s->out))
        return MV_REFUSE(error, "--out: %s names a run file; end the page's name in .html", s->out);
    MV_TRY(output_file_check(s->out, s->force, MV_REPLAY_SIGNATURE, error));
    const mv_replay replay = {&c->genomes[0], a->operands[0], s->generation,
                              &s->experiment.task.suite, s->level_seed};
    return output_file_write(s->out, write_page, &replay, error);
}

static mv_status run(const arguments *a, mv_cluster *cluster, mv_error *error)
{
    (void)cluster;
    cast c = {0};
    const mv_status status = record(a, &c, error);
    cast_free(&c);
    return status;
}

const command command_replay = {
    .name = "replay",
    .usage = "AGENT --out PAGE.html [OPTIONS]",
    .summary = "write a web page that plays back an agent on the suite",
    .bit = FOR_REPLAY,
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
