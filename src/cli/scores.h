/* Scores, as several commands print them. */
#ifndef CLI_SCORES_H
#define CLI_SCORES_H

#include "marevo/marevo.h"

/* Such as "14222.58 (95% interval 14110.20 to 14334.96)". */
void print_mean(const double *values, int count);
/* Labelled lines: progress, the mean of the best, and the champion's scores. */
void print_run_summary(const mv_run_summary *summary);
/* The columns from level_seed to ending, which `evaluate` and `learn` share. */
void print_episode_csv(const mv_suite *suite, int level, int32_t level_seed,
                       const mv_outcome *outcome);

/* Members of a JSON object. Only the first, whose index is 0, has no comma before it. */
void print_json_text(int index, const char *name, const char *text);
void print_json_number(const char *name, double value);
/* "mean", and "low" and "high" of its 95% interval. */
void print_json_mean(const double *values, int count);

/* With the comma before it. */
void print_csv_name(const char *name);
/* A row about a text level ends with its name. */
void end_csv_row(const mv_config *config, int32_t level_seed);

#define EPISODE_COLUMNS \
    "level_seed,difficulty,type,won,distance,mode,time_left,steps,fitness,ending"

#endif
