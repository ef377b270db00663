/* Identical genomes need play the same levels only once: within a batch, and from one batch to the
 * next while the seeds stay the same. */
#ifndef MV_EVOLVE_TWINS_H
#define MV_EVOLVE_TWINS_H

#include "evolve/batch.h"

typedef struct mv_twins mv_twins;

/* For batches of one task and one size, such as `like`. NULL if there is no memory. */
mv_twins *mv_twins_new(const mv_batch *like);
void mv_twins_free(mv_twins *twins);

/* As evaluator->play(). A twin's steps count as skipped. */
mv_status mv_twins_play(mv_twins *twins, const mv_evaluator *evaluator, const mv_batch *batch,
                        mv_outcome *outcomes, mv_effort *effort, mv_error *error);

#endif
