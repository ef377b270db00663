/* What a run file comes to, for the commands that report on one. */
#ifndef CLI_RUN_SUMMARY_H
#define CLI_RUN_SUMMARY_H

#include "cli/stored_options.h"
#include "evolve/score.h"

/* Starts as {0}. */
typedef struct run_summary {
    mv_run_reader *reader;
    const mv_run_facts *facts;
    stored_options stored;
    settings settings;
    mv_champion champion; /* has no genes until a generation is done */
    double mean_best, seconds;
    int64_t steps, steps_skipped;
} run_summary;

/* Borrows the path. Call run_summary_free() whether or not this fails. */
mv_status run_summary_load(const char *path, run_summary *summary, mv_error *error);
void run_summary_free(run_summary *summary);

/* Labelled lines: progress, the mean of the best, and the champion's scores. */
void run_summary_print_scores(const run_summary *summary, FILE *file);
/* The `marevo evolve` command that gives the same results, with no line end. */
void run_summary_print_command(const run_summary *summary, const char *path, FILE *file);

/* Such as "14222.58 (95% interval 14110.20 to 14334.96)". */
void print_estimate(mv_estimate estimate, FILE *file);

#endif
