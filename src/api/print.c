/* `marevo level`, `sensors` and `trace`. */
#include "level/print.h"
#include "config/config.h"
#include "genome/reflex/definition.h"
#include "marevo/commands.h"
#include "replay/trace.h"

static mv_status draw(mv_config *config, const char *const *agents, int count, FILE *file,
                      mv_error *error)
{
    mv_genome *genomes[MV_MAX_PICTURED_AGENTS];
    char *svg = NULL;
    MV_TRY(mv_genomes_load(agents, count, config, genomes, error));
    const mv_status status = mv_genomes_picture(genomes, agents, count, config, &svg, error);
    fputs(svg ? svg : "", file);
    mv_text_free(svg);
    for (int i = 0; i < count; i++)
        mv_genome_free(genomes[i]);
    return status;
}

mv_status mv_print_level(mv_config *config, const char *const *agents, int count, FILE *file,
                         mv_error *error)
{
    MV_REQUIRE(config);
    MV_REQUIRE(file);
    MV_REQUIRE_RANGE(count, 0, MV_MAX_PICTURED_AGENTS);
    const mv_settings *s = &config->settings;
    if (s->level_format > MV_AS_TEXT)
        return draw(config, agents, count, file, error);
    if (s->keys)
        return MV_REFUSE(error, "--keys: their path is drawn by --format svg");
    if (count > 0)
        return MV_REFUSE(
            error,
            "unexpected '%s': a level's file goes after --levels, and agents with --format svg",
            agents[0]);
    mv_episode_spec spec;
    MV_TRY(mv_settings_episode(s, &spec, error));
    return mv_level_print(&spec, s->level_format, file, error);
}

mv_status mv_print_sensors(const mv_config *config, FILE *file, mv_error *error)
{
    MV_REQUIRE(config);
    MV_REQUIRE(file);
    const mv_reflex_vocabulary *v = mv_encoding_senses(config->settings.experiment.task.encoding);
    if (!v)
        return MV_REFUSE(error, "--genome: only reflex rules have sensors to choose from");
    for (const mv_sensor *s = v->sensors; s < v->sensors + v->sensor_count; s++)
        if (v->origins[s - v->sensors].built_in == MV_DEFINED)
            mv_definition_write(s, file);
        else
            fprintf(file, "sensor %-23s # %4d to %-3d %-6s  %s\n", s->name, s->least, s->most,
                    s->unit ? s->unit : "", s->sentence);
    for (int i = 0; i < v->action_count; i++)
        fprintf(file, "action %s\n", mv_reflex_action_name(v->actions[i]));
    fprintf(file, "moves %s\n", v->has_moves ? "timed" : "none");
    fprintf(file, "order %s\n", v->most_conditions_win ? "most-conditions" : "first");
    return MV_OK;
}

mv_status mv_print_trace(mv_config *config, FILE *file, mv_error *error)
{
    MV_REQUIRE(config);
    MV_REQUIRE(file);
    const mv_settings *s = &config->settings;
    if (!s->agent == !s->keys)
        return MV_REFUSE(error, "give either --agent or --keys");
    if (s->explain && !s->agent)
        return MV_REFUSE(error, "--explain needs --agent");
    mv_genome *genome = NULL;
    MV_TRY(mv_genomes_load(&s->agent, s->agent != NULL, config, &genome, error));
    mv_trace trace = {.genome = genome, s->keys, s->view, s->explain, s->events};
    mv_status status = mv_settings_episode(s, &trace.spec, error);
    if (status == MV_OK)
        status = mv_trace_write(&trace, file, error);
    mv_genome_free(genome);
    return status;
}
