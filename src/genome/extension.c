#include "genome/extension.h"

#include <inttypes.h>
#include <stdlib.h>

#include "genome/reflex/definition.h"
#include "genome/reflex/genes.h"

const mv_encoding *mv_encoding_hold(const mv_encoding *encoding)
{
    if (encoding && encoding->extension)
        encoding->extension->holders++;
    return encoding;
}

void mv_encoding_release(const mv_encoding *encoding)
{
    mv_extension *extension = encoding ? encoding->extension : NULL;
    if (!extension || --extension->holders > 0)
        return;
    mv_plugins_free(&extension->plugins);
    free(extension->recipe);
    free(extension->source);
    free(extension);
}

const mv_reflex_vocabulary *mv_encoding_senses(const mv_encoding *encoding)
{
    const mv_extension *e = encoding->extension;
    return e && e->policy.name ? &e->vocabulary : encoding->reflex;
}

mv_status mv_encoding_check_playable(const mv_encoding *encoding, mv_error *error)
{
    if (encoding->operations == &mv_policy_operations && !encoding->type)
        return MV_REFUSE(error,
                         "genome %s comes from a plug-in that is missing: name it with --plugin",
                         encoding->name);
    const mv_reflex_vocabulary *senses = mv_encoding_senses(encoding);
    return senses ? mv_vocabulary_check_playable(senses, error) : MV_OK;
}

mv_status mv_extension_new(const char *plugins, mv_extension **extension, mv_error *error)
{
    mv_extension *e = *extension = calloc(1, sizeof *e);
    if (!e)
        return MV_NO_MEMORY(error);
    e->holders = 1;
    e->encoding.extension = e;
    return mv_plugins_load(&e->plugins, plugins, error);
}

static mv_keys decide_as_plugin(void *self, void *memory, const mv_observation *seen)
{
    const mv_agent *agent = self;
    return agent->decide(agent->self, memory, seen);
}

static mv_status make_plugin_agent(const mv_genome *genome, mv_agent *agent, mv_error *error)
{
    mv_agent *self = malloc(sizeof *self);
    if (!self)
        return MV_NO_MEMORY(error);
    *self = *genome->encoding->extension->agent;
    *agent = (mv_agent){decide_as_plugin, self, self->memory_size, self->timeless};
    return MV_OK;
}

static mv_status seal(mv_extension *e, mv_error *error)
{
    static const mv_encoding_operations agent_operations = {.make = make_plugin_agent};
    if (e->vocabulary.sensor_count > MV_MAX_SENSORS)
        return MV_REFUSE(
            error,
            "%d sensors are more than a vocabulary's limit of %d; choose among them by --sensors",
            e->vocabulary.sensor_count, MV_MAX_SENSORS);
    for (int i = 0; i < e->vocabulary.sensor_count; i++)
        if (e->vocabulary.origins[i].built_in == MV_DEFINED)
            MV_TRY(mv_definition_compile(&e->vocabulary, i, &e->vocabulary.definitions[i], error));
    mv_vocabulary_complete(&e->vocabulary);
    FILE *file = open_memstream(&e->recipe, &e->recipe_size);
    if (!file)
        return MV_NO_MEMORY(error);
    mv_status status = MV_OK;
    if (e->agent) {
        e->encoding.operations = &agent_operations;
        fputs(e->encoding.name, file);
    } else if (e->policy.name) {
        status = mv_policy_seal(e, file, error);
        mv_vocabulary_write(&e->vocabulary, file);
    } else {
        e->encoding =
            mv_vocabulary_is_hybrid(&e->vocabulary) ? mv_hybrid_encoding : mv_reflex_encoding;
        e->encoding.columns += e->vocabulary.has_moves ? MV_MOVE_COLUMNS : 0;
        e->encoding.reflex = &e->vocabulary;
        e->encoding.extension = e;
        mv_vocabulary_write(&e->vocabulary, file);
    }
    fputc('\0', file);
    for (const mv_loaded_plugin *p = e->plugins.of; p < e->plugins.of + e->plugins.count; p++)
        fprintf(file, "%" PRIx64 " %s%c", p->hash, p->path, '\0');
    return fclose(file) == 0 ? status : MV_NO_MEMORY(error);
}

mv_status mv_extension_hand_over(mv_extension *extension, mv_status status,
                                 const mv_encoding **encoding, mv_error *error)
{
    if (status == MV_OK)
        status = seal(extension, error);
    if (status != MV_OK && extension)
        mv_encoding_release(&extension->encoding);
    *encoding = status == MV_OK ? &extension->encoding : NULL;
    return status;
}

bool mv_extension_take_agent(mv_extension *e, const char *name)
{
    for (const mv_loaded_plugin *p = e->plugins.of; p < e->plugins.of + e->plugins.count; p++) {
        for (int i = 0; !e->agent && i < p->table->agent_count; i++) {
            if (strcmp(p->table->agents[i].name, name) == 0) {
                e->agent = &p->table->agents[i].agent;
                e->encoding.name = p->table->agents[i].name;
            }
        }
    }
    return e->agent;
}

mv_status mv_plugin_agent_find(const char *plugins, const char *name, const mv_encoding **encoding,
                               mv_error *error)
{
    mv_extension *e;
    const mv_status status = mv_extension_new(plugins, &e, error);
    if (status != MV_OK || mv_extension_take_agent(e, name))
        return mv_extension_hand_over(e, status, encoding, error);
    mv_encoding_release(&e->encoding);
    *encoding = NULL;
    return MV_OK;
}
