/* What is behind the public mv_config: options as they were given, and what they come to. */
#ifndef MV_CONFIG_CONFIG_H
#define MV_CONFIG_CONFIG_H

#include "config/arguments.h"
#include "config/stored_options.h"
#include "marevo/config.h"

typedef struct mv_listeners {
    mv_progress_callback *progress;
    mv_warning_callback *warn;
    void *progress_context, *warn_context;
} mv_listeners;

struct mv_config {
    mv_arguments given;
    mv_option_values inherited; /* the suite of the first run file that it met; owns its texts */
    char *command_line;         /* quoted for a shell; NULL unless one was parsed */
    mv_listeners listeners;

    /* These follow from the first two. A sweep's leave out the options of its runs. */
    mv_option_values values;
    mv_settings settings;
    mv_seed_list scoring_seeds;
    char *texts[OPTION_COUNT];
    /* What the options of levels came to, so that their files are read once. */
    const mv_level_list *levels;
    uint64_t levels_key;
};

static inline bool mv_config_has_inherited(const mv_config *config)
{
    return config->inherited.of[OPT_EDITION].text != NULL;
}

/* Takes a run file's suite for its defaults; or, if it has taken one, refuses a difference
 * that the options do not settle. */
mv_status mv_config_inherit(mv_config *config, mv_run_reader *reader, const char *path,
                            mv_error *error);

/* Checks that the options make an experiment, and adds its seed and initial genomes. The settings
 * borrow from the config. Call mv_settings_free() whether or not this fails. */
mv_status mv_config_experiment(const mv_config *config, mv_settings *settings, mv_error *error);

void mv_tell_progress(const mv_listeners *listeners, mv_progress progress);
void mv_tell_warning(const mv_listeners *listeners, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#endif
