/* Genomes and populations, as a config describes them. */
#include <stdlib.h>

#include "config/config.h"
#include "config/initial_genomes.h"
#include "genome/reflex/load.h"
#include "genome/rule.h"
#include "genome/text.h"

/* Leaves out the rows that only fill a list to its capacity. */
static void trim(mv_genome *genome)
{
    mv_rule rules[MV_MAX_RULES];
    genome->rows = mv_rules_of(genome, rules, NULL);
    if (genome->rows == 0)
        rules[genome->rows++] = (mv_rule){.action = MV_KEY_RIGHT | MV_KEY_SPEED};
    genome->encoding->rule_format->write(genome, rules, genome->rows);
}

static bool has_lists_of_any_length(mv_run_reader *reader)
{
    mv_attribute strategy;
    return mv_has_any_length(mv_run_reader_facts(reader)->encoding) ||
           (mv_run_reader_facts(reader)->encoding->rule_format &&
            mv_run_reader_attribute(reader, "strategy", &strategy) && strategy.type == MV_TEXT &&
            strcmp(strategy.text, "race") == 0);
}

static mv_status read_from_run(const char *path, int member, mv_config *config, mv_genome *genome,
                               mv_error *error)
{
    mv_run_reader *reader;
    MV_TRY(mv_run_reader_open(path, &reader, error));
    const mv_run_facts *facts = mv_run_reader_facts(reader);
    if (config && facts->agent_version != facts->encoding->version)
        mv_tell_warning(&config->listeners,
                        "%s was evolved with agent_version %d of %s, and this is version %d: it "
                        "may play differently",
                        path, facts->agent_version, facts->encoding->name,
                        facts->encoding->version);

    const int generation = config ? config->settings.generation : -1;
    mv_champion champion = {0};
    mv_status status =
        generation < 0 && member < 0
            ? mv_run_reader_champion(reader, &champion, error)
            : mv_run_reader_member(reader, generation, mv_max(member, 0), &champion.genes, error);
    *genome = (mv_genome){NULL, facts->shape.rows, champion.genes};
    champion.genes = NULL;
    mv_champion_free(&champion);
    const char *plugins = config ? config->settings.plugin : NULL;
    if (status == MV_OK && plugins && mv_encoding_senses(facts->encoding))
        status = mv_vocabulary_load(
            &(mv_vocabulary_request){.stored = mv_vocabulary_text(facts->encoding),
                                     .plugins = plugins},
            &genome->encoding, error);
    else
        genome->encoding = mv_encoding_hold(facts->encoding);
    if (status == MV_OK && has_lists_of_any_length(reader))
        trim(genome);
    if (status == MV_OK && config)
        status = mv_config_inherit(config, reader, path, error);
    mv_run_reader_close(reader);
    return status;
}

static mv_status hand_over(mv_genome *made, mv_status status, mv_genome **genome)
{
    if (status != MV_OK)
        mv_genome_free(made);
    *genome = status == MV_OK ? made : NULL;
    return status;
}

mv_status mv_genome_load(const char *agent, mv_config *config, mv_genome **genome, mv_error *error)
{
    MV_REQUIRE(agent);
    MV_REQUIRE(genome);
    /* The name may be the config's own text, which does not outlive a change. */
    char *name = strdup(agent);
    mv_genome *made = calloc(1, sizeof *made);
    mv_status status = name && made ? MV_OK : MV_NO_MEMORY(error);
    char path[PATH_MAX];
    const int member = mv_run_member_of(agent, path);
    if (status == MV_OK)
        status = mv_is_run_path(path)
                     ? read_from_run(path, member, config, made, error)
                     : mv_genome_read(name, config ? config->settings.plugin : NULL, made, error);
    free(name);
    return hand_over(made, status, genome);
}

/* Agents that are scored on the seeds of a run, with none of them from a run, play its suite. */
static mv_status inherit_from_seeds(mv_config *config, mv_error *error)
{
    const char *seeds = config->values.of[OPT_LEVEL_SEEDS].text;
    return seeds && mv_is_run_path(seeds) ? mv_config_take_suite(config, seeds, error) : MV_OK;
}

mv_status mv_genomes_load(const char *const *agents, int count, mv_config *config,
                          mv_genome **genomes, mv_error *error)
{
    MV_REQUIRE(agents);
    MV_REQUIRE_RANGE(count, 0, INT32_MAX);
    MV_REQUIRE(config);
    MV_REQUIRE(genomes);
    memset(genomes, 0, (size_t)count * sizeof(mv_genome *));
    mv_status status = MV_OK;
    for (int i = 0; status == MV_OK && i < count; i++)
        status = mv_genome_load(agents[i], config, &genomes[i], error);
    if (status == MV_OK && !mv_config_has_inherited(config))
        status = config->settings.is_set[OPT_GENERATION]
                     ? MV_REFUSE(error, "--generation needs a run file as the agent")
                     : inherit_from_seeds(config, error);
    for (int i = 0; i < count; i++)
        hand_over(genomes[i], status, &genomes[i]);
    return status;
}

size_t mv_genes_count(const mv_config *config)
{
    return config ? mv_experiment_genome_size(&config->settings.experiment) : 0;
}

mv_status mv_genome_new(const mv_config *config, const mv_gene *genes, mv_genome **genome,
                        mv_error *error)
{
    MV_REQUIRE(config);
    MV_REQUIRE(genes);
    MV_REQUIRE(genome);
    const mv_task *task = &config->settings.experiment.task;
    mv_genome *made = malloc(sizeof *made);
    if (made)
        *made = (mv_genome){mv_encoding_hold(task->encoding), task->rows,
                            malloc(mv_genes_count(config))};
    if (!made || !made->genes)
        return hand_over(made, MV_NO_MEMORY(error), genome);
    memcpy(made->genes, genes, mv_genes_count(config));
    const mv_status status = mv_genome_check(made, error);
    if (status == MV_OK && mv_has_any_length(task->encoding))
        trim(made);
    return hand_over(made, status, genome);
}

mv_status mv_genome_genes(const mv_genome *genome, const mv_config *config, mv_gene *genes,
                          mv_error *error)
{
    MV_REQUIRE(genome);
    MV_REQUIRE(config);
    MV_REQUIRE(genes);
    return mv_genome_fit(genome, &config->settings.experiment, genes, error);
}

int mv_genes_columns(const mv_config *config)
{
    return config ? config->settings.experiment.task.encoding->columns : 0;
}

mv_status mv_genome_from_text(const char *text, const char *name, const mv_config *config,
                              mv_genome **genome, mv_error *error)
{
    MV_REQUIRE(text);
    MV_REQUIRE(name);
    MV_REQUIRE(genome);
    mv_genome *made = calloc(1, sizeof *made);
    return hand_over(
        made,
        made ? mv_genome_parse(text, name, config ? config->settings.plugin : NULL, made, error)
             : MV_NO_MEMORY(error),
        genome);
}
