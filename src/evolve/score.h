/* One genome's fitness over many seeds, and how sure a mean is. */
#ifndef MV_EVOLVE_SCORE_H
#define MV_EVOLVE_SCORE_H

#include "evolve/batch.h"

/* The suite fitness on each of `count` consecutive seeds. */
mv_status mv_score_on_seeds(const mv_evaluator *evaluator, const mv_task *task,
                            const mv_gene *genes, int32_t first_seed, int count, double *scores,
                            mv_error *error);

typedef struct mv_estimate {
    double mean;
    double margin; /* half the width of Student's 95% interval; NaN for one value */
} mv_estimate;

mv_estimate mv_estimate_mean(const double *values, int count);

#endif
