/* What the commands of the program print and write. Each takes a config that mv_config_new() made
 * for its command, and does as docs/commands.md says. */
#ifndef MAREVO_COMMANDS_H
#define MAREVO_COMMANDS_H

#include "marevo/genome.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { MV_MAX_REPLAY_AGENTS = 12, MV_MAX_PICTURED_AGENTS = 32 };

mv_status mv_print_level(mv_config *config, const char *const *agents, int count, FILE *file,
                         mv_error *error);
mv_status mv_print_rules(mv_config *config, const char *agent, FILE *file, mv_error *error);
mv_status mv_print_sensors(const mv_config *config, FILE *file, mv_error *error);
mv_status mv_print_trace(mv_config *config, FILE *file, mv_error *error);
mv_status mv_save_replay(mv_config *config, const char *const *agents, int count, mv_error *error);

/* A run's front or archive, its options, its starts, and the command that repeats it. */
mv_status mv_run_print_info(const char *path, FILE *file, mv_error *error);
/* Its progress, scores and options, as one line of JSON. */
mv_status mv_run_print_json(const char *path, FILE *file, mv_error *error);

#ifdef __cplusplus
}
#endif

#endif
