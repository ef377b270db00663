#include "config/stored_options.h"

#include <stdlib.h>

#include "base/print.h"
#include "base/text.h"
#include "config/levels.h"
#include "config/values.h"

/* With underscores, so that it is a name in Python. */
static const char *attribute_name(mv_stored_options *stored, mv_option_id id)
{
    char *name = stored->names[id];
    snprintf(name, sizeof stored->names[id], "%s", mv_options[id].name);
    for (char *dash; (dash = strchr(name, '-'));)
        *dash = '_';
    return name;
}

static mv_attribute attribute_of(const char *name, mv_option_type type, const char *text)
{
    mv_attribute attribute = {name, MV_INTEGER, .text = text};
    if (type == TYPE_FLAG || type == TYPE_SWITCH)
        attribute.integer = strcmp(text, "on") == 0;
    else if (type == TYPE_INT || type == TYPE_LONG)
        mv_text_integer(text, &attribute.integer);
    else
        attribute.type =
            type == TYPE_REAL && mv_text_real(text, &attribute.real) ? MV_REAL : MV_TEXT;
    return attribute;
}

mv_status mv_stored_options_of(const mv_settings *s, mv_stored_options *stored, mv_error *error)
{
    for (int id = 0; id < OPTION_COUNT; id++) {
        const bool is_absent = (mv_options[id].flags & OF_SWEEPS_ALONE) ||
                               ((mv_options[id].flags & IF_SET) && !s->is_set[id]) ||
                               (id == OPT_GENERATIONS && s->is_set[OPT_STEPS]);
        if (!(mv_options[id].flags & STORED) || !mv_settings_uses(s, id) || is_absent)
            continue;
        const bool is_in_memory = (mv_options[id].flags & NAMES_LEVELS) &&
                                  mv_levels_are_in_memory(s->levels[id - OPT_LEVELS]);
        const char *text = stored->values.of[id].text =
            is_in_memory ? strdup("(from memory)") : mv_value_text(id, s);
        if (!text)
            return MV_NO_MEMORY(error);
        stored->attributes[stored->attribute_count++] =
            attribute_of(attribute_name(stored, id), mv_options[id].type, text);
        if (mv_options[id].flags & OF_SUITE)
            sprintf(strchr(stored->suite_names, '\0'), " %s", stored->names[id]);
    }
    return MV_OK;
}

static char *text_of(const mv_attribute *attribute, mv_option_type type)
{
    char number[32];
    if (attribute->type == MV_TEXT)
        return strdup(attribute->text);
    if (type == TYPE_FLAG || type == TYPE_SWITCH)
        return strdup(attribute->integer ? "on" : "off");
    FILE *file = fmemopen(number, sizeof number, "w");
    if (!file)
        return NULL;
    if (attribute->type == MV_REAL)
        mv_print_real(attribute->real, file);
    else
        fprintf(file, "%lld", (long long)attribute->integer);
    fclose(file);
    return strdup(number);
}

mv_status mv_stored_options_read(mv_run_reader *reader, const char *path, unsigned flag,
                                 mv_stored_options *stored, mv_error *error)
{
    /* Backwards, to meet --evaluations first: --generations is then only what it came to. */
    for (int id = OPTION_COUNT - 1; id >= 0; id--) {
        mv_attribute attribute;
        if (!(mv_options[id].flags & flag) || (mv_options[id].flags & OF_SWEEPS_ALONE) ||
            ((mv_options[id].flags & NAMES_LEVELS) &&
             mv_run_reader_facts(reader)->level_counts[MV_TRAINING] == 0) ||
            (id == OPT_GENERATIONS && stored->values.of[OPT_EVALUATIONS].text) ||
            !mv_run_reader_attribute(reader, attribute_name(stored, id), &attribute))
            continue;
        stored->values.of[id] =
            (struct mv_option_value){text_of(&attribute, mv_options[id].type), path, 0};
        if (!stored->values.of[id].text)
            return MV_NO_MEMORY(error);
    }
    return MV_OK;
}

mv_status mv_stored_options_point_to_run(mv_stored_options *stored, const char *path,
                                         mv_error *error)
{
    struct mv_option_value *of = stored->values.of;
    if (!of[OPT_LEVELS].text)
        return MV_OK;
    for (int id = OPT_LEVELS; id <= OPT_TEST_LEVELS; id++) {
        free((char *)of[id].text);
        of[id].text = NULL;
    }
    return (of[OPT_LEVELS].text = strdup(path)) ? MV_OK : MV_NO_MEMORY(error);
}

void mv_stored_options_free(mv_stored_options *stored)
{
    for (int id = 0; id < OPTION_COUNT; id++)
        free((char *)stored->values.of[id].text);
    *stored = (mv_stored_options){0};
}

int64_t mv_stored_options_checksum(const mv_stored_options *stored, const mv_gene *initial_genomes,
                                   size_t size)
{
    /* A sum, so that the order of the table of options is no part of the format. */
    uint64_t sum = size ? mv_hash_bytes(0, initial_genomes, size) : 0;
    for (int id = 0; id < OPTION_COUNT; id++) {
        const char *name = mv_options[id].name, *text = stored->values.of[id].text;
        if (text && !(id == OPT_GENERATIONS && stored->values.of[OPT_EVALUATIONS].text))
            sum += mv_hash_bytes(mv_hash_bytes(0, name, strlen(name)), text, strlen(text));
    }
    return (int64_t)sum;
}

static mv_status check_one(mv_option_id id, const char *kept, const struct mv_option_value *given,
                           const char *path, mv_error *error)
{
    char *text;
    MV_TRY(mv_settings_canonical(id, given, &text, error));
    const bool same = strcmp(text, kept) == 0;
    free(text);
    if (!same && id == OPT_VOCABULARY) /* too long to quote */
        return MV_REFUSE(
            error, "%s was made with another vocabulary, so it cannot go on with this one", path);
    return same ? MV_OK
                : MV_REFUSE(error, "%s was made with --%s %.60s, so it cannot go on with %.60s",
                            path, mv_options[id].name, kept, given->text);
}

/* Whether a run that does not store the option has that value all the same. */
static bool is_implied(const mv_stored_options *stored, mv_option_id id, const char *text)
{
    mv_option_values values = stored->values;
    values.are_settled = values.skip_vocabulary = values.skip_levels = true;
    mv_settings kept, given = mv_settings_default();
    const bool same = mv_settings_resolve_experiment(&values, &kept, NULL) == MV_OK &&
                      id == OPT_VALIDATE_EVERY && mv_value_parse(id, text, &given, NULL) == MV_OK &&
                      given.experiment.validate_every == kept.experiment.validate_every;
    mv_settings_free(&kept);
    return same;
}

mv_status mv_stored_options_check(const mv_stored_options *stored, const mv_option_values *given,
                                  const char *path, mv_error *error)
{
    for (int id = 0; id < OPTION_COUNT; id++) {
        const char *kept = stored->values.of[id].text;
        if (!given->of[id].text || (mv_options[id].flags & IS_BUDGET) || id == OPT_START_FROM ||
            ((mv_options[id].flags & NAMES_LEVELS) && stored->values.of[OPT_LEVELS].text))
            continue;
        if (kept)
            MV_TRY(check_one(id, kept, &given->of[id], path, error));
        else if ((mv_options[id].flags & IF_SET) && !is_implied(stored, id, given->of[id].text))
            return MV_REFUSE(error, "%s was made without --%s, so it cannot go on with it", path,
                             mv_options[id].name);
    }
    return MV_OK;
}

mv_status mv_stored_options_read_checked(mv_run_reader *reader, const char *path,
                                         mv_stored_options *stored, mv_error *error)
{
    const mv_run_facts *facts = mv_run_reader_facts(reader);
    const size_t genes =
        (size_t)facts->initial_count * mv_genome_size(facts->encoding, facts->shape.rows);
    int64_t checksum;
    MV_TRY(mv_stored_options_read(reader, path, STORED, stored, error));
    MV_TRY(mv_run_reader_options_checksum(reader, &checksum, error));
    if (checksum != mv_stored_options_checksum(stored, facts->initial_genomes, genes))
        return MV_REFUSE(error, "%s: the run file is damaged: its options fail their checksum",
                         path);
    return MV_OK;
}
