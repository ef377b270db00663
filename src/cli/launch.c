#include "cli/launch.h"

#include <mpi.h>
#include <stdbool.h>
#include <stdlib.h>

#include "base/cores.h"
#include "base/error.h"
#include "cli/stop.h"
#include "marevo/mpi.h"

static mv_status check_launch(int ranks, mv_error *error)
{
    if (ranks > 1 || mv_tasks_of_srun() <= 1)
        return MV_OK;
    return MV_REFUSE(error,
                     "SLURM started %ld tasks, but MPI sees only one: give srun the --mpi flag "
                     "that this MPI needs, such as --mpi=%s ('srun --mpi=list' shows them), or "
                     "use mpirun; the job scripts take either from MAREVO_LAUNCHER",
                     mv_tasks_of_srun(), getenv("PMIX_RANK") ? "pmi2" : "pmix");
}

static void prepare_to_be_alone(void)
{
    /* Open MPI would spend half a second looking for networks that it cannot use. */
    setenv("OMPI_MCA_pml", "ob1", false);
    setenv("OMPI_MCA_btl", "self", false);
    setenv("OMPI_MCA_ess_singleton_isolated", "1", false);
    /* Lone processes would all share one, and remove it under each other's feet. */
    setenv("OMPI_MCA_orte_create_session_dirs", "0", false);
    /* Seeing this, it would abort in a SLURM step, such as an interactive shell. */
    unsetenv("SLURM_NODELIST");
}

#if defined(OMPI_MAJOR_VERSION) && OMPI_MAJOR_VERSION < 5
static bool has_setting(const char *name)
{
    int index;
    return MPI_T_cvar_get_index(name, &index) == MPI_SUCCESS;
}

/* Under an srun that offers nothing that it speaks, Open MPI 4 aborts in MPI_Init. So it is asked
 * beforehand for the components that do without PMIx: SLURM's PMI-1 and PMI-2, and Cray's. */
static bool would_abort(void)
{
    int provided;
    if (getenv("PMIX_RANK") || getenv("FLUX_JOB_ID") ||
        MPI_T_init_thread(MPI_THREAD_FUNNELED, &provided) != MPI_SUCCESS)
        return false;
    /* No MPI_T_finalize(), which would unload what MPI_Init is about to need. */
    return !has_setting("pmix_s1_major_version") && !has_setting("pmix_cray_major_version") &&
           !(has_setting("pmix_s2_major_version") && getenv("PMI_FD"));
}
#else
static bool would_abort(void)
{
    return false;
}
#endif

mv_status launch_begin(int *rank, mv_error *error)
{
    const long tasks = mv_tasks_of_srun();
    /* A sound launch of several tasks may show in no variable, so only MPI can judge it. */
    if (tasks > 1 && would_abort())
        return check_launch(1, error);
    if ((tasks == 0 && !mv_has_launcher()) || (tasks == 1 && !getenv("PMIX_RANK")))
        prepare_to_be_alone();
    int provided, ranks;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    MPI_Comm_rank(MPI_COMM_WORLD, rank);
    const mv_status status = check_launch(ranks, error);
    if (status != MV_OK)
        MPI_Finalize();
    return status;
}

mv_status launch_evaluator(int threads, mv_evaluator **evaluator, mv_error *error)
{
    int rank, ranks;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
#ifndef SMPI_H /* whose ranks are no processes */
    if (rank == 0 && ranks > 1)
        stop_by_force_if_stuck();
#endif
    return mv_evaluator_new_mpi(MPI_COMM_WORLD, threads, evaluator, error);
}

void launch_end(mv_evaluator *evaluator, int exit_status)
{
    if (mv_evaluator_has_lost_ranks(evaluator))
        MPI_Abort(MPI_COMM_WORLD, exit_status);
    mv_evaluator_free(evaluator);
    MPI_Finalize();
}
