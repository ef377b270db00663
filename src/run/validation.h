/* Scores on the seeds that are kept for choosing a champion, and for reporting on it. */
#ifndef MV_RUN_VALIDATION_H
#define MV_RUN_VALIDATION_H

#include "parallel/evaluator.h"
#include "search/champion.h"

/* Whether it trains on one fixed level seed, and so has nothing to validate. */
bool mv_has_one_level(const mv_experiment *x);

mv_status mv_validate(mv_evaluator *evaluator, const mv_experiment *x, const mv_gene *genes,
                      double *score, mv_error *error);
/* Scores and measures each genome, and finds those that no other dominates. With `fixed_seed`, they
 * play that in place of the validation seeds. */
mv_status mv_validate_members(mv_evaluator *evaluator, const mv_experiment *x, const mv_gene *genes,
                              int count, const int32_t *fixed_seed, mv_members *members,
                              mv_error *error);
/* Leaves the scores NaN if there are no unseen levels. */
mv_status mv_test_champion(mv_evaluator *evaluator, const mv_experiment *x, mv_champion *champion,
                           mv_error *error);

#endif
