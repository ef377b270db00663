/* Identical genomes need play the same levels only once: within a batch, and from one batch to the
 * next while the seeds stay the same. */
#ifndef MV_PLAY_DUPLICATES_H
#define MV_PLAY_DUPLICATES_H

#include "play/batch.h"

typedef struct mv_duplicates mv_duplicates;

/* For batches of one task and one size, such as `like`. NULL if there is no memory. */
mv_duplicates *mv_duplicates_new(const mv_batch *like);
void mv_duplicates_free(mv_duplicates *duplicates);

/* As mv_play(). A duplicate's steps count as skipped. */
mv_status mv_duplicates_play(mv_duplicates *duplicates, mv_evaluator *evaluator,
                             const mv_batch *batch, mv_outcome *outcomes, mv_effort *effort,
                             mv_error *error);

#endif
