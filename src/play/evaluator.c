#include "play/evaluator.h"

#include <stdlib.h>

void mv_evaluator_free(mv_evaluator *evaluator)
{
    if (!evaluator)
        return;
    free(evaluator->timing);
    evaluator->release(evaluator->self);
}

int mv_evaluator_ranks(const mv_evaluator *evaluator)
{
    return evaluator ? evaluator->ranks : 0;
}

int mv_evaluator_threads(const mv_evaluator *evaluator)
{
    return evaluator ? evaluator->threads : 0;
}

void mv_evaluator_on_stop(mv_evaluator *evaluator, mv_stop_callback *callback, void *context)
{
    if (evaluator)
        evaluator->stop = (mv_stop){callback, context};
}

bool mv_stop_if_set(void *flag)
{
    return flag && __atomic_load_n((int *)flag, __ATOMIC_RELAXED);
}

mv_status mv_evaluator_start_timing(mv_evaluator *evaluator, mv_error *error)
{
    MV_REQUIRE(evaluator);
    if (evaluator->timing)
        return MV_REFUSE(error, "%s: timing has started already", __func__);
    evaluator->timing = calloc(1, sizeof *evaluator->timing);
    return evaluator->timing ? MV_OK : MV_NO_MEMORY(error);
}

mv_status mv_evaluator_end_timing(mv_evaluator *evaluator, mv_decision_times *times,
                                  mv_error *error)
{
    MV_REQUIRE(evaluator);
    MV_REQUIRE(times);
    const mv_timing *t = evaluator->timing;
    if (!t)
        return MV_REFUSE(error, "%s: timing has not started", __func__);
    *times = (mv_decision_times){0};
    if (t->decisions > 0)
        *times = (mv_decision_times){t->decisions,
                                     t->over_limit,
                                     (double)t->least / 1e9,
                                     (double)t->total / (double)t->decisions / 1e9,
                                     mv_timing_median(t) / 1e9,
                                     (double)t->most / 1e9};
    free(evaluator->timing);
    evaluator->timing = NULL;
    return MV_OK;
}
