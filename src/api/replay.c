/* `marevo replay`. */
#include "replay/replay.h"
#include "base/output_file.h"
#include "config/config.h"
#include "replay/champions.h"
#include "replay/script.h"

/* The agents that are named come first, and then the earlier champions of those that are run files.
 */
typedef struct agent_list {
    int count;
    mv_replay_agent agents[MV_MAX_REPLAY_AGENTS];
    mv_genome *genomes[MV_MAX_REPLAY_AGENTS];
} agent_list;

static mv_status add_best_of(agent_list *c, const char *path, int generation, mv_config *config,
                             mv_error *error)
{
    if (c->count == MV_MAX_REPLAY_AGENTS)
        return MV_REFUSE(error, "--champions: a replay holds %d agents in all",
                         MV_MAX_REPLAY_AGENTS);
    char number[16];
    snprintf(number, sizeof number, "%d", generation);
    MV_TRY(mv_config_set(config, "generation", number, error));
    MV_TRY(mv_genome_load(path, config, &c->genomes[c->count], error));
    c->agents[c->count] = (mv_replay_agent){c->genomes[c->count], path, generation};
    c->count++;
    return MV_OK;
}

static mv_status add_champions(agent_list *c, mv_config *config, const char *const *agents,
                               int count, mv_error *error)
{
    if (config->settings.is_set[OPT_GENERATION])
        return MV_REFUSE(error, "--champions chooses the generations, so leave --generation out");
    mv_champions picked = {0};
    for (int i = 0; i < count; i++) {
        const char *path = agents[i];
        if (!mv_is_run_path(path))
            continue;
        MV_TRY(mv_champions_pick(path, config->settings.champions, &picked, error));
        c->agents[i].generation = picked.generations[0];
        for (int earlier = 1; earlier < picked.count; earlier++)
            MV_TRY(add_best_of(c, path, picked.generations[earlier], config, error));
    }
    return picked.count ? MV_OK : MV_REFUSE(error, "--champions needs a run file as an agent");
}

static mv_status load(agent_list *c, mv_config *config, const char *const *agents, int count,
                      mv_error *error)
{
    MV_TRY(mv_genomes_load(agents, count, config, c->genomes, error));
    const mv_settings *s = &config->settings;
    for (; c->count < count; c->count++) {
        char path[PATH_MAX];
        mv_run_member_of(agents[c->count], path);
        c->agents[c->count] = (mv_replay_agent){c->genomes[c->count], agents[c->count],
                                                mv_is_run_path(path) ? s->generation : -1};
    }
    return s->is_set[OPT_CHAMPIONS] ? add_champions(c, config, agents, count, error) : MV_OK;
}

/* The page opens on it, and has the agents as ghosts. */
static mv_status add_script(agent_list *c, const char *keys, mv_agent *script, mv_error *error)
{
    MV_TRY(mv_script_check(keys, error));
    if (c->count == MV_MAX_REPLAY_AGENTS)
        return MV_REFUSE(error, "--keys: a replay holds %d agents in all", MV_MAX_REPLAY_AGENTS);
    *script = mv_script_agent(keys);
    for (int i = c->count++; i > 0; i--)
        c->agents[i] = c->agents[i - 1];
    c->agents[0] = (mv_replay_agent){&mv_script_genome, "keys", -1, script};
    return MV_OK;
}

static mv_status write_page(const void *replay, FILE *file, mv_error *error)
{
    return mv_replay_write(replay, file, error);
}

static mv_status record(const agent_list *c, const mv_config *config, mv_error *error)
{
    const mv_settings *s = &config->settings;
    if (!s->out)
        return MV_REFUSE(error, "say where the page goes, as in --out replay.html");
    if (mv_is_run_path(s->out))
        return MV_REFUSE(error, "--out: %s names a run file; end the page's name in .html", s->out);
    MV_TRY(mv_replay_check_ending(s->out, error));
    MV_TRY(mv_output_file_check(s->out, s->force, MV_REPLAY_SIGNATURE, error));
    const mv_replay replay = {c->agents,
                              c->count,
                              &s->experiment.task,
                              s->level_seed,
                              config->scoring_seeds.seeds,
                              config->scoring_seeds.count};
    return mv_output_file_write(s->out, write_page, &replay, error);
}

mv_status mv_save_replay(mv_config *config, const char *const *agents, int count, mv_error *error)
{
    MV_REQUIRE(config);
    MV_REQUIRE(agents || count == 0);
    MV_REQUIRE_RANGE(count, 0, MV_MAX_REPLAY_AGENTS);
    if (count == 0 && !config->settings.keys)
        return MV_REFUSE(error,
                         "usage: marevo replay AGENT... | --keys DIGITS --out PAGE.html [OPTIONS]");
    agent_list c = {0};
    mv_agent script;
    mv_status status = load(&c, config, agents, count, error);
    if (status == MV_OK && config->settings.keys)
        status = add_script(&c, config->settings.keys, &script, error);
    if (status == MV_OK)
        status = record(&c, config, error);
    for (int i = 0; i < c.count; i++)
        mv_genome_free(c.genomes[i]);
    return status;
}
