#include <stdlib.h>

#include "base/cores.h"
#include "base/error.h"
#include "cli/launch.h"

static long count_in(const char *variable)
{
    const char *text = getenv(variable);
    return text ? strtol(text, NULL, 10) : 0;
}

mv_status launch_begin(int *rank, mv_error *error)
{
    *rank = 0;
    if (mv_tasks_of_srun() > 1 || count_in("OMPI_COMM_WORLD_SIZE") > 1 || count_in("PMI_SIZE") > 1)
        return MV_REFUSE(error, "this marevo was built without MPI, as pip builds it; use one "
                                "process with --threads, or build it with CMake");
    return MV_OK;
}

mv_status launch_evaluator(int threads, mv_evaluator **evaluator, mv_error *error)
{
    return mv_evaluator_new(threads, evaluator, error);
}

void launch_end(mv_evaluator *evaluator, int exit_status)
{
    (void)exit_status;
    mv_evaluator_free(evaluator);
}
