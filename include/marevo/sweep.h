/* Sweeps: a grid of runs in a folder, as `marevo sweep` makes one. */
#ifndef MAREVO_SWEEP_H
#define MAREVO_SWEEP_H

#include "marevo/evaluator.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Any member may be NULL. */
typedef struct mv_sweep_listener {
    void (*failed)(void *context, const char *message); /* one run has; the others go on */
    void (*advanced)(void *context);                    /* a run has got further than it was */
    void *context;
} mv_sweep_listener;

/* Does the runs that are missing, each on a team of the evaluator's ranks. The config is one of the
 * command "sweep". `report` says what was done; release it by mv_text_free(), whatever the status.
 */
mv_status mv_sweep_finish(const mv_config *config, mv_evaluator *evaluator,
                          const mv_sweep_listener *listener, char **report, mv_error *error);

/* Where a sweep stands, and which cells are best. */
mv_status mv_sweep_report(const char *folder, FILE *file, mv_error *error);
/* Each run's state and scores, as one line of JSON. */
mv_status mv_sweep_print_json(const char *folder, FILE *file, mv_error *error);
/* A line for each run: done, running, stopped, waiting or failed; a space; and its file. */
mv_status mv_sweep_states(const char *folder, char **text, mv_error *error);

#ifdef __cplusplus
}
#endif

#endif
