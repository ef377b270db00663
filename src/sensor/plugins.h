/* Loading the shared objects that a user names. */
#ifndef MV_SENSOR_PLUGINS_H
#define MV_SENSOR_PLUGINS_H

#include "base/error.h"
#include "marevo/plugin.h"

enum { MV_MAX_PLUGINS = 8 };

typedef struct mv_loaded_plugin {
    char *path;    /* absolute, so that other ranks find it */
    uint64_t hash; /* of the file */
    void *handle;
    const mv_plugin *table;
} mv_loaded_plugin;

/* Starts as {0}. */
typedef struct mv_plugins {
    int count;
    mv_loaded_plugin of[MV_MAX_PLUGINS];
} mv_plugins;

/* Adds one. If `hash` is not NULL, a file with another is refused before any of its code runs. */
mv_status mv_plugins_add(mv_plugins *plugins, const char *path, const uint64_t *hash,
                         mv_error *error);
/* Adds each of a comma list, which may be NULL. Call mv_plugins_free() whether or not this fails.
 */
mv_status mv_plugins_load(mv_plugins *plugins, const char *paths, mv_error *error);
void mv_plugins_free(mv_plugins *plugins);

/* A table of version 1 ends before its genomes. */
static inline int mv_plugin_genome_count(const mv_plugin *table)
{
    return table->version > 1 ? table->genome_count : 0;
}

/* Whether its name, range and words are fit to be written in rules and vocabularies. */
mv_status mv_sensor_check(const mv_sensor *sensor, mv_error *error);

static inline bool mv_sensor_is_flag(const mv_sensor *sensor)
{
    return sensor->least == 0 && sensor->most == 1 && !sensor->unit;
}

#endif
