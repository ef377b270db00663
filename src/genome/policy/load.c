/* Finding a genome's type by its name, and describing it to run files and other ranks. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "genome/extension.h"
#include "genome/reflex/load.h"
#include "genome/registry.h"

static const char separators[] = " \t,";

static mv_status read_name(mv_policy *p, char *rest, mv_error *error)
{
    if (p->name)
        return MV_REFUSE(error, "the genome is named twice");
    if (!(p->name = mv_text_word(&rest, separators)))
        return MV_REFUSE(error, "the line names no genome");
    mv_policy_context *c = &p->context;
    int64_t size;
    for (const char *word; (word = mv_text_word(&rest, separators));) {
        if (c->layer_count == MV_MAX_LAYERS || !mv_text_integer(word, &size) || size < 1 ||
            size > MV_MAX_LAYER_SIZE)
            return MV_REFUSE(error, "there may be up to %d hidden layers, of 1 to %d units each",
                             MV_MAX_LAYERS, MV_MAX_LAYER_SIZE);
        c->layers[c->layer_count++] = (int)size;
    }
    return MV_OK;
}

static mv_status read_size(mv_policy *p, char *rest, mv_error *error)
{
    const char *count = mv_text_word(&rest, separators), *unit = mv_text_word(&rest, separators);
    const char *origin = mv_text_word(&rest, separators);
    int64_t number;
    if (!origin || !mv_text_integer(count, &number) || number < 1 || number > MV_MAX_POLICY_BYTES)
        return MV_REFUSE(error, "made-of needs a count, a unit and an origin");
    p->count = (int)number;
    p->is_floats = strcmp(unit, "floats") == 0;
    p->plugin_hash = strcmp(origin, MV_BUILT_IN_ORIGIN) == 0 ? 0 : strtoull(origin, NULL, 16);
    return MV_OK;
}

bool mv_policy_has_line(const char *key)
{
    return mv_text_same(key, "genome") || mv_text_same(key, "made-of");
}

mv_status mv_policy_read_line(mv_policy *policy, const char *key, char *rest, mv_error *error)
{
    return (mv_text_same(key, "genome") ? read_name : read_size)(policy, rest, error);
}

/* Leaves the type NULL if there is none of that name. */
static mv_status find_type(mv_policy *p, const mv_plugins *plugins, uint64_t *hash, mv_error *error)
{
    const mv_encoding *built_in = mv_encoding_named(p->name);
    p->type = built_in ? built_in->type : NULL;
    *hash = 0;
    for (const mv_loaded_plugin *at = plugins->of; at < plugins->of + plugins->count; at++) {
        for (int i = 0; i < mv_plugin_genome_count(at->table); i++) {
            if (!mv_text_same(at->table->genomes[i].name, p->name))
                continue;
            if (built_in || p->type)
                return MV_REFUSE(error, "plug-in %s: there is another genome named %s", at->path,
                                 p->name);
            p->type = &at->table->genomes[i];
            *hash = at->hash;
        }
    }
    return MV_OK;
}

static mv_status refuse_name(const char *name, mv_error *error)
{
    char names[256] = "";
    for (const mv_encoding *const *e = mv_encodings; *e && (*e)->operations->operators; e++)
        snprintf(strchr(names, '\0'), sizeof names - strlen(names), "%s%s", *names ? ", " : "",
                 (*e)->name);
    return MV_REFUSE(error, "'%s' is not one of %s, nor the genome of a --plugin", name, names);
}

static mv_status settle_size(mv_policy *p, mv_error *error)
{
    const size_t size = p->type->size(&p->context), unit = p->type->is_floats ? sizeof(float) : 1;
    if (size == 0 || size > MV_MAX_POLICY_BYTES || size % unit != 0)
        return MV_REFUSE(error, "genome %s has a size of %zu bytes; it must be 1 to %d%s", p->name,
                         size, MV_MAX_POLICY_BYTES, unit > 1 ? ", in whole floats" : "");
    if (p->count && (p->count != (int)(size / unit) || p->is_floats != p->type->is_floats))
        return MV_REFUSE(error, "genome %s has a size of %zu bytes here, but had %zu", p->name,
                         size, (size_t)p->count * (p->is_floats ? sizeof(float) : 1));
    p->count = (int)(size / unit);
    p->is_floats = p->type->is_floats;
    return MV_OK;
}

static mv_status settle_type(mv_policy *p, const mv_plugins *plugins, mv_error *error)
{
    uint64_t hash;
    MV_TRY(find_type(p, plugins, &hash, error));
    const mv_encoding *built_in = mv_encoding_named(p->name);
    if (!p->type && built_in)
        return built_in->operations->operators
                   ? MV_REFUSE(error, "genome %s is not stored as bytes or floats", p->name)
                   : refuse_name(p->name, error);
    if (!p->type && p->count && !p->plugin_hash)
        return MV_REFUSE(error, "its genome '%s' is too new for this marevo", p->name);
    if (!p->type)
        return p->count ? MV_OK : refuse_name(p->name, error);
    if (p->count && hash != p->plugin_hash)
        return MV_REFUSE(error, "the plug-in with genome %s has changed since the run began",
                         p->name);
    p->name = p->type->name;
    p->plugin_hash = hash;
    return settle_size(p, error);
}

void mv_policy_write_name(const mv_policy *policy, FILE *file)
{
    fprintf(file, "genome %s", policy->name);
    for (int i = 0; i < policy->context.layer_count; i++)
        fprintf(file, " %d", policy->context.layers[i]);
    fputc('\n', file);
}

mv_status mv_policy_seal(mv_extension *extension, FILE *recipe, mv_error *error)
{
    mv_policy *p = &extension->policy;
    mv_reflex_vocabulary *v = &extension->vocabulary;
    v->has_moves = false; /* a policy chooses anew at every step */
    if (mv_vocabulary_is_hybrid(v))
        return MV_REFUSE(error, "genome %s cannot use the planner's sensors or actions", p->name);
    for (int i = 0; i < v->action_count; i++)
        p->actions[i] = mv_reflex_action_name(v->actions[i]);
    p->context.sensor_count = v->sensor_count;
    p->context.sensors = v->sensors;
    p->context.action_count = v->action_count;
    p->context.actions = p->actions;
    MV_TRY(settle_type(p, &extension->plugins, error));
    const mv_encoding *built_in = mv_encoding_named(p->name);
    mv_encoding *encoding = &extension->encoding;
    *encoding = built_in ? *built_in : mv_plugin_encoding;
    encoding->name = p->name;
    encoding->columns = p->is_floats ? (int)sizeof(float) : 1;
    encoding->fixed_rows = p->count;
    encoding->extension = extension;
    encoding->type = p->type;
    encoding->is_floats = p->is_floats;
    mv_policy_write_name(p, recipe);
    fprintf(recipe, "made-of %d %s ", p->count, p->is_floats ? "floats" : "bytes");
    if (p->plugin_hash)
        fprintf(recipe, "%016" PRIx64 "\n", p->plugin_hash);
    else
        fputs(MV_BUILT_IN_ORIGIN "\n", recipe);
    return MV_OK;
}

mv_status mv_policy_load(const char *name, const int *layers, int layer_count,
                         const mv_vocabulary_request *request, const mv_encoding **encoding,
                         mv_error *error)
{
    mv_extension *e;
    mv_status status = mv_extension_new(request->plugins, &e, error);
    if (status == MV_OK)
        status = mv_vocabulary_fulfil(request, e, error);
    if (status == MV_OK && !e->policy.name) {
        e->policy.name = name;
        for (int i = 0; i < layer_count; i++)
            if (layers[i] > 0)
                e->policy.context.layers[e->policy.context.layer_count++] = layers[i];
    }
    return mv_extension_hand_over(e, status, encoding, error);
}
