/* A run: a search with its file, its validation and its champion, as `marevo evolve` makes one. */
#ifndef MAREVO_RUN_H
#define MAREVO_RUN_H

#include "marevo/evaluator.h"
#include "marevo/statistics.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mv_run mv_run;

enum {
    MV_FIRST_VALIDATION_SEED = 2000000000, /* and none from here up is ever trained on */
    MV_VALIDATION_SEEDS = 50,
    MV_FIRST_TEST_SEED = 2100000000,
    MV_TEST_SEEDS = 200,
};

/* Starts the run file that the option "out" names, or with "resume" goes on from it. It copies the
 * config and borrows the evaluator. A file has one writer: a second is refused, in this process as
 * in any other. MV_BAD_INPUT leaves the disk as it was. */
mv_status mv_run_open(const mv_config *config, mv_evaluator *evaluator, mv_run **run,
                      mv_error *error);
/* Makes and stores one generation. It is MV_STOPPED if the evaluator's callback says so, or once
 * "max-time" has passed since the run was opened. The run can go on after that, now or from its
 * file. */
mv_status mv_run_step(mv_run *run, mv_error *error);
/* Makes the generations that are left, and chooses and tests the champion. */
mv_status mv_run_finish(mv_run *run, mv_error *error);
/* Makes all that is done safe on disk. It releases the run even if that fails. */
mv_status mv_run_close(mv_run *run, mv_error *error);

/* 0 for NULL. Under a budget of "steps", only whether any are left is known. */
int mv_run_generations_done(const mv_run *run);
int mv_run_generations_left(const mv_run *run);

/* A score that has not been taken is NaN. */
typedef struct mv_run_summary {
    int generations, generations_done;
    bool finished;
    double seconds;
    int64_t steps, steps_skipped;
    int64_t step_budget; /* 0 under any other; with one, `generations` is only the room so far */
    double mean_best;    /* of each generation, on its training seeds */
    int champion_generation;
    double validation;
    double test[MV_TEST_SEEDS];                 /* on the first test seeds, or test levels */
    mv_estimate test_mean;                      /* on them all */
    int levels, validation_levels, test_levels; /* 0 each if its levels are generated */
    int validated_on;                           /* so many seeds, or levels */
    bool has_unseen_levels;                     /* and so, once it is finished, a test score */
    char first_slurm_job[32];                   /* that began it; may be empty */
} mv_run_summary;

/* Of any run file, even one that is being written. mv_genome_load() gives its champion. */
mv_status mv_run_summarise(const char *path, mv_run_summary *summary, mv_error *error);

#ifdef __cplusplus
}
#endif

#endif
