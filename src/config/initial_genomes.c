#include "config/initial_genomes.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/disk.h"
#include "base/text.h"
#include "genome/text.h"
#include "store/run_file.h"

mv_status mv_genome_fit(const mv_genome *genome, const mv_experiment *x, mv_gene *genes,
                        mv_error *error)
{
    return mv_genome_convert(genome, &(mv_genome){x->task.encoding, x->task.rows, genes}, error);
}

static mv_status add_genome(mv_experiment *x, const mv_genome *genome, mv_error *error)
{
    if (x->initial_count == mv_experiment_sizes(x).individuals)
        return MV_REFUSE(error, "the population has room for only %d", x->initial_count);
    const size_t size = mv_experiment_genome_size(x), columns = (size_t)x->task.encoding->columns;
    mv_gene *genes = x->initial_genomes + (size_t)x->initial_count * size;
    MV_TRY(mv_genome_fit(genome, x, genes, error));
    x->initial_count++;
    if (mv_operators_use(x->task.encoding) & MV_USES_KEYS)
        for (size_t i = columns - 1; i < size; i += columns)
            genes[i] = (mv_gene)((mv_keys)genes[i] & x->variation.allowed_keys);
    return MV_OK;
}

/* As many of the run's latest parents as there is room for, and at least one; or one
 * member. */
static mv_status add_parents_of_run(mv_experiment *x, mv_run_reader *reader, int member,
                                    mv_error *error)
{
    const mv_run_facts *facts = mv_run_reader_facts(reader);
    if (facts->generations_done == 0)
        return MV_REFUSE(error, "no generation is done yet");
    const int room = member >= 0 ? 1 : mv_experiment_sizes(x).individuals - x->initial_count;
    const size_t size = mv_genome_size(facts->encoding, facts->shape.rows);
    mv_gene *parents;
    mv_status status =
        member < 0 ? mv_run_reader_parents(reader, facts->generations_done - 1, &parents, error)
                   : mv_run_reader_member(reader, -1, member, &parents, error);
    for (int i = 0; status == MV_OK && i < mv_clamp(room, 1, facts->shape.parents); i++)
        status = add_genome(
            x, &(mv_genome){facts->encoding, facts->shape.rows, parents + (size_t)i * size}, error);
    free(parents);
    return status;
}

static mv_status add_agent(mv_settings *s, const char *name, mv_error *error)
{
    mv_experiment *x = &s->experiment;
    mv_status status;
    char path[PATH_MAX];
    const int member = mv_run_member_of(name, path);
    if (mv_is_run_path(path)) {
        mv_run_reader *reader;
        MV_TRY(mv_run_reader_open(path, &reader, error));
        status = add_parents_of_run(x, reader, member, error);
        mv_run_reader_close(reader);
    } else {
        mv_genome genome;
        MV_TRY(mv_genome_read(name, s->plugin, &genome, error));
        status = add_genome(x, &genome, error);
        mv_genome_clear(&genome);
    }
    if (status != MV_OK)
        mv_error_prefix(error, "%s", name);
    return status;
}

/* Ends as the name does, since the ending tells the kind of file. */
static bool find_copy(const char *name, const char *folder, char copy[PATH_MAX])
{
    enum { LONGEST_ENDING = 100 };
    const char *slash = strrchr(name, '/'), *ending = slash ? slash + 1 : name;
    if (strlen(ending) > LONGEST_ENDING)
        ending += strlen(ending) - LONGEST_ENDING;
    return folder &&
           snprintf(copy, PATH_MAX, "%s/%08x-%s", folder,
                    (unsigned)mv_hash_bytes(0, name, strlen(name)), ending) < PATH_MAX &&
           access(copy, F_OK) == 0;
}

/* The name of a file may itself hold a comma. */
static const char *separators_in(const char *start_from, const char *folder)
{
    char copy[PATH_MAX];
    return find_copy(start_from, folder, copy) || access(start_from, F_OK) == 0 ? "" : ",";
}

static mv_status add_those_of_repeated_run(mv_settings *s, mv_error *error)
{
    mv_run_reader *reader;
    MV_TRY(mv_run_reader_open(s->repeats_run, &reader, error));
    const mv_run_facts *facts = mv_run_reader_facts(reader);
    const size_t size = mv_genome_size(facts->encoding, facts->shape.rows);
    mv_status status = MV_OK;
    for (size_t i = 0; status == MV_OK && i < (size_t)facts->initial_count; i++)
        status = add_genome(
            &s->experiment,
            &(mv_genome){facts->encoding, facts->shape.rows, facts->initial_genomes + i * size},
            error);
    mv_run_reader_close(reader);
    return status;
}

mv_status mv_initial_genomes_load(mv_settings *s, const char *folder, mv_error *error)
{
    mv_experiment *x = &s->experiment;
    if (!s->start_from)
        return MV_OK;
    x->initial_genomes =
        calloc((size_t)mv_experiment_sizes(x).individuals, mv_experiment_genome_size(x));
    if (x->initial_genomes && s->repeats_run)
        return add_those_of_repeated_run(s, error);
    char *names = strdup(s->start_from), *rest = names, copy[PATH_MAX];
    mv_status status = x->initial_genomes && names ? MV_OK : MV_NO_MEMORY(error);
    const char *separators = separators_in(s->start_from, folder);
    for (char *name; status == MV_OK && (name = mv_text_word(&rest, separators));) {
        name = mv_text_trim(name);
        status = add_agent(s, find_copy(name, folder, copy) ? copy : name, error);
    }
    if (status == MV_OK && x->initial_count == 0)
        status = MV_REFUSE(error, "names no agent");
    if (status != MV_OK)
        mv_error_prefix(error, "--start-from");
    free(names);
    return status;
}

mv_status mv_initial_genomes_keep(const char *start_from, const char *folder, mv_error *error)
{
    char *names = strdup(start_from), *rest = names, copy[PATH_MAX];
    mv_status status = names ? MV_OK : MV_NO_MEMORY(error);
    const char *separators = separators_in(start_from, folder);
    for (char *name; status == MV_OK && (name = mv_text_word(&rest, separators));) {
        name = mv_text_trim(name);
        char path[PATH_MAX];
        if (find_copy(name, folder, copy) || mv_agent_is_built_in(name))
            continue;
        status =
            mv_run_member_of(name, path) < 0
                ? mv_disk_copy(name, copy, error)
                : MV_REFUSE(error, "a sweep cannot keep %s; save it first, by 'marevo rules --out'",
                            name);
    }
    free(names);
    return status;
}
