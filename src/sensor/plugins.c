#include "sensor/plugins.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/hash.h"
#include "base/text.h"
#include "base/util.h"

enum { LONGEST_SENTENCE = 200, MOST_MEMORY = 1 << 20, LARGEST_READING = 1000000 };

static bool is_name(const char *name)
{
    return name && *name >= 'a' && *name <= 'z' && strlen(name) <= MV_MAX_SENSOR_NAME &&
           !name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_")];
}

static bool is_plain_line(const char *text)
{
    for (const unsigned char *c = (const unsigned char *)text; c && *c; c++)
        if (*c < ' ' || *c == '#')
            return false;
    return text && *text && strlen(text) <= LONGEST_SENTENCE;
}

mv_status mv_sensor_check(const mv_sensor *sensor, mv_error *error)
{
    static const char *const keywords[] = {"if", "and", "not", "then"};
    bool is_fit = is_name(sensor->name);
    for (int i = 0; is_fit && i < MV_COUNT(keywords); i++)
        is_fit = strcmp(sensor->name, keywords[i]) != 0;
    if (!is_fit)
        return MV_REFUSE(error,
                         "'%.40s' is no name for a sensor: use up to %d of a-z, 0-9 and _, and no "
                         "word of the rules' own",
                         sensor->name ? sensor->name : "", MV_MAX_SENSOR_NAME);
    if (sensor->least < -LARGEST_READING || sensor->most > LARGEST_READING ||
        sensor->most <= sensor->least || sensor->most - sensor->least >= MV_MAX_SENSOR_VALUES)
        return MV_REFUSE(
            error, "sensor %s ranges from %d to %d; it needs 2 to %d values, none past a million",
            sensor->name, sensor->least, sensor->most, MV_MAX_SENSOR_VALUES);
    if ((sensor->unit && !is_name(sensor->unit)) || !is_plain_line(sensor->sentence))
        return MV_REFUSE(error,
                         "sensor %s needs a unit of one lower-case word or none, and a sentence of "
                         "1 to %d characters on one line with no #",
                         sensor->name, LONGEST_SENTENCE);
    return MV_OK;
}

static mv_status check_genome(const mv_genome_type *type, mv_error *error)
{
    if (!is_name(type->name))
        return MV_REFUSE(error, "'%.40s' is no name for a genome: use up to %d of a-z, 0-9 and _",
                         type->name ? type->name : "", MV_MAX_SENSOR_NAME);
    const char *missing = !type->size     ? "size"
                          : !type->draw   ? "draw"
                          : !type->mutate ? "mutate"
                          : !type->choose ? "choose"
                                          : NULL;
    if (missing)
        return MV_REFUSE(error, "genome %s has no %s()", type->name, missing);
    if (type->memory_size > MOST_MEMORY)
        return MV_REFUSE(error, "genome %s has more than 1 MiB of memory", type->name);
    return MV_OK;
}

static mv_status check_table(const mv_plugin *table, mv_error *error)
{
    if (!table)
        return MV_REFUSE(error, "not a plug-in: it does not define marevo_plugin");
    if (table->version < 1 || table->version > MV_PLUGIN_VERSION)
        return MV_REFUSE(error, "a plug-in of version %d, but this marevo takes 1 to %d",
                         table->version, MV_PLUGIN_VERSION);
    const int genomes = mv_plugin_genome_count(table);
    if (table->sensor_count < 0 || table->agent_count < 0 || genomes < 0 ||
        (genomes && !table->genomes) ||
        table->sensor_count + (int64_t)table->agent_count + genomes == 0 ||
        (table->sensor_count && !table->sensors) || (table->agent_count && !table->agents))
        return MV_REFUSE(
            error,
            "marevo_plugin lists no sensors and no agents or genomes, or fewer than it counts");
    for (int i = 0; i < table->sensor_count; i++) {
        const mv_sensor *sensor = &table->sensors[i];
        MV_TRY(mv_sensor_check(sensor, error));
        if (!sensor->read || sensor->memory_size > MOST_MEMORY)
            return MV_REFUSE(error, "sensor %s has no read(), or more than 1 MiB of memory",
                             sensor->name);
    }
    for (int i = 0; i < table->agent_count; i++)
        if (!is_plain_line(table->agents[i].name) || !table->agents[i].agent.decide)
            return MV_REFUSE(error, "agent %d has no name or no decide()", i);
    for (int i = 0; i < genomes; i++)
        MV_TRY(check_genome(&table->genomes[i], error));
    return MV_OK;
}

static mv_status hash_file(const char *path, uint64_t *hash, mv_error *error)
{
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return MV_REFUSE(error, "not a file");
    FILE *file = fopen(path, "rb");
    if (!file)
        return MV_REFUSE(error, "%s", strerror(errno));
    char block[4096];
    for (size_t size; (size = fread(block, 1, sizeof block, file)) > 0;)
        *hash = mv_hash_bytes(*hash, block, size);
    fclose(file);
    return MV_OK;
}

static mv_status load(mv_loaded_plugin *plugin, const char *path, const uint64_t *hash,
                      mv_error *error)
{
    if (!(plugin->path = realpath(path, NULL)))
        return MV_REFUSE(error, "%s", strerror(errno));
    MV_TRY(hash_file(plugin->path, &plugin->hash, error));
    if (hash && *hash != plugin->hash)
        return MV_REFUSE(error, "the file has changed, or differs from rank 0's");
    if (!(plugin->handle = dlopen(plugin->path, RTLD_NOW | RTLD_LOCAL)))
        return MV_REFUSE(error, "%s", dlerror());
    plugin->table = dlsym(plugin->handle, "marevo_plugin");
    return check_table(plugin->table, error);
}

mv_status mv_plugins_add(mv_plugins *plugins, const char *path, const uint64_t *hash,
                         mv_error *error)
{
    if (plugins->count == MV_MAX_PLUGINS)
        return MV_REFUSE(error, "more than the limit of %d plug-ins", MV_MAX_PLUGINS);
    const mv_status status = load(&plugins->of[plugins->count++], path, hash, error);
    if (status != MV_OK)
        mv_error_prefix(error, "plug-in %s", path);
    return status;
}

mv_status mv_plugins_load(mv_plugins *plugins, const char *paths, mv_error *error)
{
    if (!paths)
        return MV_OK;
    if (access(paths, F_OK) == 0) /* a name may hold a comma */
        return mv_plugins_add(plugins, paths, NULL, error);
    char *copy = strdup(paths), *rest = copy;
    mv_status status = copy ? MV_OK : MV_NO_MEMORY(error);
    for (char *path; status == MV_OK && (path = mv_text_word(&rest, ","));)
        status = mv_plugins_add(plugins, mv_text_trim(path), NULL, error);
    free(copy);
    return status;
}

void mv_plugins_free(mv_plugins *plugins)
{
    for (int i = 0; i < plugins->count; i++) {
        if (plugins->of[i].handle)
            dlclose(plugins->of[i].handle);
        free(plugins->of[i].path);
    }
    *plugins = (mv_plugins){0};
}
