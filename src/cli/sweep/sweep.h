/* A sweep: options that all runs share, cells that differ in the swept options, and runs that
 * repeat the cells. */
#ifndef CLI_SWEEP_SWEEP_H
#define CLI_SWEEP_SWEEP_H

#include <limits.h>

#include "cli/settings.h"

enum { SWEEP_MOST_RUNS = 100000 };

/* Canonical texts, owned. NULL for an option that is left out, or that the genome has no use for.
 */
typedef struct option_texts {
    char *of[OPTION_COUNT];
} option_texts;

void option_texts_free(option_texts *texts);

/* Finds numbers by 64-bit hashes, of which it holds up to SWEEP_MOST_RUNS. Starts as {0}. */
typedef struct hash_index {
    struct hash_slot *slots;
} hash_index;

/* The number kept for the hash, which is -1 until the caller sets it. NULL if there is no memory.
 */
int *hash_index_at(hash_index *index, uint64_t hash);
void hash_index_free(hash_index *index);
/* Folds in an option's value, or its lack of one. */
uint64_t hash_value(uint64_t hash, const char *text);

typedef struct sweep_cell {
    option_texts values; /* of the swept options */
    int generations;
    double bytes; /* of each run file */
} sweep_cell;

typedef struct sweep_run {
    char *file;
    int cell, repeat;
    bool wanted; /* by the present command */
} sweep_run;

/* Starts as {0}, but for the folder, which it borrows. */
typedef struct sweep {
    const char *folder;
    option_texts shared; /* the sweep's own seed among them */
    bool is_swept[OPTION_COUNT];
    int cell_count, run_count;
    sweep_cell *cells;
    sweep_run *runs;
    hash_index cells_by_experiment, runs_by_cell_and_repeat;
} sweep;

void sweep_free(sweep *s);

/* Checks the options, and finds or adds the cell that they make. */
mv_status sweep_add_cell(sweep *s, const option_values *values, int *cell, mv_error *error);
/* Finds or adds a run. A new one is named by its cell's values, unless `file` is given. */
mv_status sweep_add_run(sweep *s, int cell, int repeat, const char *file, sweep_run **run,
                        mv_error *error);

/* A cell's options and the shared ones, less those that its genome has no use for. */
option_values sweep_cell_options(const sweep *s, int cell);
/* Takes out the options that the genome has no use for. */
void drop_unused_options(option_values *values);
int64_t sweep_repeat_seed(const sweep *s, int repeat);

/* A file in the sweep's folder. The folder's name was checked, so that it fits. */
void sweep_path(const sweep *s, const char *file, const char *ending, char path[PATH_MAX]);

#define SWEEP_MANIFEST "manifest.csv"
#define SWEEP_OPTIONS "sweep.conf"
#define SWEEP_KEPT_AGENTS "start-from"
#define SWEEP_FAILED ".failed"

#endif
