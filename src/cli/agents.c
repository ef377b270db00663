#include "cli/agents.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/text.h"
#include "cli/values.h"

mv_status agent_load_text(const char *name, mv_genome *genome, mv_error *error)
{
    if (mv_genome_is_built_in(name))
        return mv_genome_built_in(name, genome, error);
    if (access(name, F_OK) != 0 && !strpbrk(name, "./"))
        return MV_REFUSE(error, "%s: no such file or built-in agent; 'marevo --help' lists those",
                         name);
    return mv_genome_load(name, genome, error);
}

mv_status agent_read_parents(mv_run_reader *reader, int generation, mv_gene **genes,
                             mv_error *error)
{
    mv_generation row;
    mv_status status = mv_generation_init(&row, &mv_run_reader_facts(reader)->shape, error);
    if (status == MV_OK)
        status = mv_run_reader_generation(reader, generation, &row, error);
    *genes = row.parents;
    row.parents = NULL;
    mv_generation_free(&row);
    return status;
}

static bool has_suite(const cast *c)
{
    return c->suite.values.of[OPT_EDITION].text != NULL;
}

/* All agents play one suite, or their scores could not be compared. */
static mv_status take_suite(mv_run_reader *reader, const char *path, cast *c, mv_error *error)
{
    if (!has_suite(c))
        return stored_options_read(reader, path, OF_SUITE, &c->suite, error);
    stored_options own = {0};
    const mv_status status = stored_options_read(reader, path, OF_SUITE, &own, error);
    for (int id = 0; status == MV_OK && id < OPTION_COUNT; id++) {
        const char *first = c->suite.values.of[id].text, *text = own.values.of[id].text;
        if (first && text && strcmp(first, text) != 0)
            fprintf(stderr, "marevo: warning: %s has --%s %s, and the first run file %s\n", path,
                    options[id].name, text, first);
    }
    stored_options_free(&own);
    return status;
}

static mv_status take_suite_of_seeds(const char *path, cast *c, mv_error *error)
{
    mv_run_reader *reader;
    MV_TRY(mv_run_reader_open(path, &reader, error));
    const mv_status status = take_suite(reader, path, c, error);
    mv_run_reader_close(reader);
    return status;
}

static mv_status load_from_run(const char *path, int generation, cast *c, mv_genome *genome,
                               mv_error *error)
{
    mv_run_reader *reader;
    MV_TRY(mv_run_reader_open(path, &reader, error));
    const mv_run_facts *facts = mv_run_reader_facts(reader);
    if (facts->agent_version != facts->kind->version)
        fprintf(stderr,
                "marevo: warning: %s was evolved with agent_version %d of %s, and this is "
                "version %d: it may play differently\n",
                path, facts->agent_version, facts->kind->name, facts->kind->version);

    mv_champion champion = {0};
    mv_status status = generation < 0
                           ? mv_run_reader_champion(reader, &champion, error)
                           : agent_read_parents(reader, generation, &champion.genes, error);
    *genome = (mv_genome){facts->kind, facts->shape.rows, champion.genes};
    if (status == MV_OK)
        status = take_suite(reader, path, c, error);
    mv_run_reader_close(reader);
    return status;
}

mv_status cast_load(const char *const *names, int count, const option_values *given, cast *c,
                    mv_error *error)
{
    settings early = settings_default();
    const char *generation = given->of[OPT_GENERATION].text;
    if (generation)
        MV_TRY(value_parse(OPT_GENERATION, generation, &early, error));

    for (int i = 0; i < count; i++) {
        mv_genome *genome = &c->genomes[c->count++];
        MV_TRY(mv_is_run_path(names[i])
                   ? load_from_run(names[i], early.generation, c, genome, error)
                   : agent_load_text(names[i], genome, error));
    }
    if (generation && !has_suite(c))
        return MV_REFUSE(error, "--generation needs a run file as the agent");
    const char *seeds = given->of[OPT_LEVEL_SEEDS].text;
    if (seeds && mv_is_run_path(seeds) && !has_suite(c))
        MV_TRY(take_suite_of_seeds(seeds, c, error));

    option_values values = *given, inherited = c->suite.values;
    /* A time limit that was made for another length would be no kindness. */
    const char *length = given->of[OPT_LENGTH].text, *own_length = inherited.of[OPT_LENGTH].text;
    if (length && own_length && strcmp(length, own_length) != 0)
        inherited.of[OPT_TIME_LIMIT].text = NULL;
    if (!given->of[OPT_SUITE].text)
        option_values_fall_back(&values, &inherited);
    return settings_resolve(&values, &c->settings, error);
}

void cast_free(cast *c)
{
    for (int i = 0; i < c->count; i++)
        mv_genome_free(&c->genomes[i]);
    settings_free(&c->settings);
    stored_options_free(&c->suite);
    c->count = 0;
}

mv_task cast_task(const cast *c, int index)
{
    mv_task task = c->settings.experiment.task;
    task.kind = c->genomes[index].kind;
    task.rows = c->genomes[index].rows;
    return task;
}
