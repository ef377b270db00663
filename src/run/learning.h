/* The learning track on one level. */
#ifndef MV_RUN_LEARNING_H
#define MV_RUN_LEARNING_H

#include "marevo/learn.h"
#include "play/evaluator.h"
#include "search/experiment.h"

/* Evolves on the experiment's level, of which it must have just one, with one seed. The last
 * generation is cut short where the plays run out. `best_genes` may be NULL. */
mv_status mv_learn_level(const mv_experiment *experiment, int plays, const mv_evaluator *evaluator,
                         mv_learning_result *result, mv_gene *best_genes, mv_error *error);

#endif
