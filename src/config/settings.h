/* The value of every option. */
#ifndef MV_CONFIG_SETTINGS_H
#define MV_CONFIG_SETTINGS_H

#include "config/option_id.h"
#include "level/start.h"
#include "search/experiment.h"

/* Owns the experiment's level seeds and initial genomes, holds its encoding and its levels, and
 * borrows the texts.
 */
typedef struct mv_settings {
    mv_experiment experiment;
    int strategy, suite; /* indices of names */
    const char *genome, *sensors, *without_sensors, *vocabulary, *plugin;
    const char *vocabulary_file;
    int layer_count, layers[MV_MAX_LAYERS];
    const char *start_from;
    const char *levels[MV_LEVEL_PARTS], *legend;
    mv_measures objectives, descriptors;
    int generations;
    int64_t evaluations, steps;
    double max_time;
    int difficulty, type, level_seed;
    const char *out, *config;
    bool resume, force, save_population;
    int generation; /* -1 for the champion */
    int champions;
    const char *agent, *keys;
    int nodes;
    bool view, events, explain, prune, timing;
    double tolerance;
    int repeats;
    int later_defaults;
    const char *cells, *share;
    bool dry_run;
    const char *host;
    int port;
    double idle_time;
    int level_format, table_format; /* indices of names */
    int progress;                   /* the index of a name */
    int score_format, run_format;   /* the same */
    bool follow;
    int threads;
    const char *repeats_run;   /* the run file that --start-from was taken from, or NULL */
    bool is_set[OPTION_COUNT]; /* given, or implied by another option */
} mv_settings;

/* Seeds that we choose are short enough to survive a spreadsheet, or a float column in pandas. */
#define SHORT_SEED_MASK ((INT64_C(1) << 48) - 1)

mv_settings mv_settings_default(void);
void mv_settings_free(mv_settings *s);

/* The level that --difficulty, --type and --level-seed pick. Of a list of several, one must be
 * picked. */
mv_status mv_settings_episode(const mv_settings *s, mv_episode_spec *spec, mv_error *error);

#endif
