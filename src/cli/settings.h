/* From options as they were typed to values that were checked. */
#ifndef CLI_SETTINGS_H
#define CLI_SETTINGS_H

#include "cli/options.h"
#include "game/world.h"

/* Borrows its texts. Starts as {0}. */
typedef struct option_values {
    struct option_value {
        const char *text; /* NULL if the option was left out */
        const char *file; /* NULL for the command line */
        int line;         /* 0 where the file has no lines */
    } of[OPTION_COUNT];
} option_values;

/* Fills in what `values` leaves out. A budget of either sort stands in for both. */
void option_values_fall_back(option_values *values, const option_values *lower);

typedef enum progress_style {
    PROGRESS_AUTO,
    PROGRESS_BAR,
    PROGRESS_LOG,
    PROGRESS_NONE
} progress_style;

/* Owns the experiment's level seeds and founders, and borrows the texts. */
typedef struct settings {
    mv_experiment experiment;
    int genome, strategy, suite; /* indices of names */
    const char *start_from;
    int generations;
    int64_t evaluations;
    double max_time;
    int difficulty, type, level_seed;
    const char *out, *config;
    bool resume, force, save_population;
    int generation; /* -1 for the champion */
    const char *agent, *keys;
    bool view, explain, prune;
    int repeats;
    const char *cells, *share;
    bool dry_run;
    const char *host;
    int port;
    double idle_time;
    int for_machines;
    int progress;              /* a progress_style */
    bool is_set[OPTION_COUNT]; /* given, or implied by another option */
} settings;

/* Seeds that we choose are short enough to survive a spreadsheet, or a float column in pandas. */
#define SHORT_SEED_MASK ((INT64_C(1) << 48) - 1)

settings settings_default(void);

/* Passes the status on, and puts the value's file and line before the message of a failure. */
mv_status settings_blame(const struct option_value *value, mv_status status, mv_error *error);
/* Checks one value, and gives the spelling that all its spellings share, for the caller to free. */
mv_status settings_canonical(option_id id, const struct option_value *value, char **text,
                             mv_error *error);

/* Parses the values and fills in the defaults. Call settings_free() whether or not this fails. */
mv_status settings_resolve(const option_values *values, settings *s, mv_error *error);
/* The same, and checks that the options make an experiment. Draws a seed if none is given. */
mv_status settings_resolve_experiment(const option_values *values, settings *s, mv_error *error);
void settings_free(settings *s);

/* Whether the genome has a use for the option. */
bool settings_uses(const settings *s, option_id id);
/* The level that --difficulty, --type and --level-seed pick. */
mv_episode_spec settings_episode(const settings *s);

#endif
