/* The options of an experiment, by the names and in the spellings of the command line. */
#ifndef MAREVO_CONFIG_H
#define MAREVO_CONFIG_H

#include "marevo/error.h"
#include "marevo/suite.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mv_config mv_config;

/* All options at their defaults. `command`, such as "evaluate", allows just the options of that
 * command of the program. NULL allows those of evolve, evaluate, learn and rules. */
mv_status mv_config_new(const char *command, mv_config **config, mv_error *error);
mv_status mv_config_copy(const mv_config *config, mv_config **copy, mv_error *error);
void mv_config_free(mv_config *config);

/* The name has no dashes before it, and '_' may stand for '-'. NULL for a text restores the
 * default. This and the next two leave the config as it was if they fail. */
mv_status mv_config_set(mv_config *config, const char *name, const char *text, mv_error *error);
/* A file of 'name = value' lines, as for --config. Options that are set already keep their values.
 */
mv_status mv_config_read(mv_config *config, const char *path, mv_error *error);
/* Takes the options out of a command line, and leaves its other words from `argv[1]` on. */
mv_status mv_config_parse(mv_config *config, int *argc, char **argv, mv_error *error);

/* Takes the levels and the fitness of a run file for its defaults. */
mv_status mv_config_take_suite(mv_config *config, const char *run_path, mv_error *error);

/* The value in force, be it set, implied or the default; "" if there is none, as for a seed that is
 * yet to be drawn. The text lasts until the config changes. */
mv_status mv_config_get(const mv_config *config, const char *name, const char **text,
                        mv_error *error);
/* Whether the options together make an experiment. Runs and searches check this themselves. */
mv_status mv_config_check(const mv_config *config, mv_error *error);

/* The levels and the fitness. */
mv_status mv_config_suite(const mv_config *config, mv_suite *suite, mv_error *error);
/* Of the same, without mirroring mv_suite: each level's difficulty and type, in arrays with room
 * for MV_MAX_LEVELS. Returns how many there are; 0 for NULL. */
int mv_config_levels(const mv_config *config, int32_t *difficulties, int32_t *types);
/* The seeds to score an agent on: "level-seeds" without repeats, or else the test seeds. They last
 * until the config changes. */
mv_status mv_config_scoring_seeds(const mv_config *config, const int32_t **seeds, int *count,
                                  mv_error *error);

/* Lent to a callback. Later releases may add members at the end. */
typedef struct mv_progress {
    const char *unit; /* such as "generation" */
    int64_t done, total;
    int64_t done_before; /* of `done`, what took no time now, as after a resume */
    const char *note;    /* such as "best 16092"; may be empty */
} mv_progress;

typedef void mv_progress_callback(void *context, const mv_progress *progress);
typedef void mv_warning_callback(void *context, const char *message);

/* Work that is given the config reports to these, on the thread that started it. Each task first
 * reports with `done` equal to `done_before`. A callback may be NULL. */
void mv_config_on_progress(mv_config *config, mv_progress_callback *callback, void *context);
void mv_config_on_warning(mv_config *config, mv_warning_callback *callback, void *context);

/* The library's, such as "0.3.0". */
const char *mv_version(void);

#ifdef __cplusplus
}
#endif

#endif
