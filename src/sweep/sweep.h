/* A sweep: options that all runs share, cells that differ in the swept options, and runs that
 * repeat the cells. */
#ifndef MV_SWEEP_SWEEP_H
#define MV_SWEEP_SWEEP_H

#include <limits.h>

#include "config/resolve.h"

enum { SWEEP_MOST_RUNS = 100000 };

/* Canonical texts, owned. NULL for an option that is left out, or that the genome has no use for.
 */
typedef struct mv_option_texts {
    char *of[OPTION_COUNT];
} mv_option_texts;

void mv_option_texts_free(mv_option_texts *texts);

/* Finds numbers by 64-bit hashes, of which it holds up to SWEEP_MOST_RUNS. Starts as {0}. */
typedef struct mv_hash_index {
    struct hash_slot *slots;
} mv_hash_index;

/* The number kept for the hash, which is -1 until the caller sets it. NULL if there is no memory.
 */
int *mv_hash_index_at(mv_hash_index *index, uint64_t hash);
void mv_hash_index_free(mv_hash_index *index);
/* Folds in an option's value, or its lack of one. */
uint64_t mv_hash_text(uint64_t hash, const char *text);

typedef struct mv_sweep_cell {
    mv_option_texts values; /* of the swept options */
    int generations;        /* 0 under a budget of steps */
    uint64_t suite;         /* a hash of what its agents are scored on */
    int64_t steps;
    double bytes; /* of each run file */
} mv_sweep_cell;

typedef struct mv_sweep_run {
    char *file;
    int cell, repeat;
    bool wanted; /* by the present command */
} mv_sweep_run;

/* Starts as {0}, but for the folder, which it borrows. */
typedef struct mv_sweep {
    const char *folder;
    const char *plugins;    /* borrowed too; may be NULL */
    mv_option_texts shared; /* the sweep's own seed among them */
    bool is_swept[OPTION_COUNT];
    int cell_count, run_count;
    mv_sweep_cell *cells;
    mv_sweep_run *runs;
    mv_hash_index cells_by_experiment, runs_by_cell_and_repeat;
} mv_sweep;

void mv_sweep_free(mv_sweep *s);

/* Of a run file with these settings. */
double mv_sweep_run_bytes(const mv_settings *resolved);
/* Checks the options, and finds or adds the cell that they make. */
mv_status mv_sweep_add_cell(mv_sweep *s, const mv_option_values *values, int *cell,
                            mv_error *error);
/* Finds or adds a run. A new one is named by its cell's values, unless `file` is given. */
mv_status mv_sweep_add_run(mv_sweep *s, int cell, int repeat, const char *file, mv_sweep_run **run,
                           mv_error *error);

/* A cell's options and the shared ones, less those that it has no use for. */
mv_option_values mv_sweep_cell_options(const mv_sweep *s, int cell);
/* Takes out the options that the genome or the strategy has no use for. */
void mv_drop_unused_options(mv_option_values *values);
int64_t mv_sweep_repeat_seed(const mv_sweep *s, int repeat);

/* A file in the sweep's folder. The folder's name was checked, so that it fits. */
void mv_sweep_path(const mv_sweep *s, const char *file, const char *ending, char path[PATH_MAX]);

#define SWEEP_MANIFEST "manifest.csv"
#define SWEEP_OPTIONS "sweep.conf"
#define SWEEP_KEPT_AGENTS "start-from"
#define SWEEP_FAILED ".failed"

#endif
