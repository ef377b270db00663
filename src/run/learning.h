/* The learning track on one level. */
#ifndef MV_RUN_LEARNING_H
#define MV_RUN_LEARNING_H

#include "marevo/learn.h"
#include "parallel/evaluator.h"
#include "search/experiment.h"

/* As mv_play(). */
typedef mv_status mv_learning_play(void *context, const mv_batch *batch, mv_outcome *outcomes,
                                   mv_behaviour *behaviours, mv_error *error);

/* Evolves on the experiment's level, of which it must have just one, with one seed. The last
 * generation is cut short where the plays run out. `best_genes` may be NULL. */
mv_status mv_learn_level(const mv_experiment *experiment, int plays, mv_learning_play *play,
                         void *context, mv_learning_result *result, mv_gene *best_genes,
                         mv_error *error);

#endif
