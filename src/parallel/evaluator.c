#include "parallel/evaluator.h"

#include <stdlib.h>

static bool should_stop(void *stop)
{
    return mv_stop_is_requested(stop);
}

mv_status mv_map_run_here(mv_evaluator *evaluator, const mv_map *map, mv_error *error)
{
    mv_schedule schedule = mv_schedule_of(map, (mv_block){0, map->count}, evaluator->threads);
    const mv_watch watch = {should_stop, &evaluator->stop, MV_STEPS_BETWEEN_CHECKS};
    return mv_pool_run(evaluator->pool, map, &schedule, 0, &watch, error);
}

mv_status mv_map_run(mv_evaluator *evaluator, const mv_map *map, mv_error *error)
{
    if (evaluator->is_at_work)
        return MV_REFUSE(error, "the evaluator is at work, so its callback cannot give it more");
    int function = 0;
    while (function < MV_MOST_TASK_FUNCTIONS &&
           evaluator->task_functions[function] != map->function)
        function++;
    evaluator->is_at_work = true;
    const mv_status status =
        evaluator->operations && function < MV_MOST_TASK_FUNCTIONS
            ? evaluator->operations->run_map(evaluator->cluster, map, function, error)
            : mv_map_run_here(evaluator, map, error);
    evaluator->is_at_work = false;
    return status;
}

mv_status mv_jobs_run(mv_evaluator *evaluator, const mv_jobs *jobs, mv_error *error)
{
    if (evaluator->ranks > 1)
        return evaluator->operations->run_jobs(evaluator->cluster, jobs, error);
    mv_job_result result = {0};
    for (int job = 0; job < jobs->count; job++) {
        if (result.status == MV_STOPPED || mv_stop_is_requested(&evaluator->stop))
            return MV_STOP(error, "stopped");
        char *text = jobs->describe(jobs->self, job, &(size_t){0});
        result = (mv_job_result){0};
        if (text)
            evaluator->job_function(text, evaluator, &result);
        else
            result.status = MV_NO_MEMORY(&result.error);
        free(text);
        jobs->record(jobs->self, job, &result);
    }
    return MV_OK;
}
