#include "evolve/score.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdlib.h>

mv_status mv_score_on_seeds(const mv_evaluator *evaluator, const mv_task *task,
                            const mv_gene *genes, int32_t first_seed, int count, double *scores,
                            mv_error *error)
{
    const size_t levels = (size_t)mv_suite_level_count(&task->suite);
    int32_t *seeds = calloc((size_t)count, sizeof *seeds);
    mv_outcome *outcomes = calloc((size_t)count * levels, sizeof *outcomes);
    mv_status status = seeds && outcomes ? MV_OK : MV_NO_MEMORY(error);
    if (status == MV_OK) {
        for (int i = 0; i < count; i++)
            seeds[i] = first_seed + i;
        const mv_batch batch = {*task, count, 1, seeds, genes};
        mv_effort effort = {0};
        status = evaluator->play(evaluator->self, &batch, outcomes, &effort, error);
    }
    for (size_t i = 0; status == MV_OK && i < (size_t)count; i++)
        scores[i] = mv_suite_fitness(&task->suite, outcomes + i * levels);
    free(seeds);
    free(outcomes);
    return status;
}

mv_estimate mv_estimate_mean(const double *values, int count)
{
    /* A plain sum, since champions are chosen by it: GSL's long double differs among machines. */
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += values[i];
    const double mean = sum / count;
    if (count < 2)
        return (mv_estimate){mean, NAN};
    const double standard_error = gsl_stats_sd_m(values, 1, (size_t)count, mean) / sqrt(count);
    return (mv_estimate){mean, gsl_cdf_tdist_Pinv(0.975, count - 1) * standard_error};
}
