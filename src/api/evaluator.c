#include "parallel/evaluator.h"

#include <stdlib.h>

#include "base/cores.h"
#include "judge/task.h"
#include "play/play.h"
#include "search/strategy.h"
#include "sweep/launch.h"

static void list_functions(mv_evaluator *evaluator)
{
    mv_task_function **next = evaluator->task_functions;
    *next++ = mv_play_episodes;
    *next++ = mv_judge_levels;
    for (const mv_strategy *strategy = mv_strategies; strategy->name; strategy++)
        for (int i = 0; i < MV_COUNT(strategy->tasks) && strategy->tasks[i]; i++)
            *next++ = strategy->tasks[i];
    evaluator->job_function = mv_sweep_work;
}

mv_status mv_evaluator_new(int threads, mv_evaluator **evaluator, mv_error *error)
{
    MV_REQUIRE(evaluator);
    *evaluator = NULL;
    MV_REQUIRE_RANGE(threads, 0, MV_MAX_THREADS);
    threads = threads ? threads : mv_min(mv_default_threads(false), MV_MAX_THREADS);
    mv_pool *pool;
    MV_TRY(mv_pool_new(threads, &pool, error));
    mv_evaluator *e = *evaluator = malloc(sizeof *e);
    if (!e) {
        mv_pool_free(pool);
        return MV_NO_MEMORY(error);
    }
    *e = (mv_evaluator){pool, 1, threads, e->host.nodename, "no MPI"};
    uname(&e->host);
    list_functions(e);
    return MV_OK;
}

void mv_evaluator_free(mv_evaluator *evaluator)
{
    if (!evaluator)
        return;
    if (evaluator->operations)
        evaluator->operations->release(evaluator->cluster);
    mv_pool_free(evaluator->pool);
    free(evaluator->timing);
    free(evaluator);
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

void mv_evaluator_on_warning(mv_evaluator *evaluator, mv_warning_callback *callback, void *context)
{
    if (evaluator) {
        evaluator->warn = callback;
        evaluator->warn_context = context;
    }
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
    *times = mv_timing_summary(t);
    free(evaluator->timing);
    evaluator->timing = NULL;
    return MV_OK;
}
