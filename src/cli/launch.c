#include "cli/launch.h"

#include <mpi.h>
#include <stdlib.h>

#include "base/cores.h"
#include "base/error.h"

static mv_status check_launch(int ranks, mv_error *error)
{
    if (ranks > 1 || mv_tasks_of_srun() <= 1)
        return MV_OK;
    return MV_REFUSE(error,
                     "SLURM started %ld tasks, but MPI sees only one: give srun the --mpi flag "
                     "that this MPI needs, such as --mpi=pmix ('srun --mpi=list' shows them), or "
                     "use mpirun",
                     mv_tasks_of_srun());
}

static void start_mpi(void)
{
    /* With no launcher, Open MPI spends half a second looking for networks that it cannot use. */
    if (!mv_has_launcher()) {
        setenv("OMPI_MCA_pml", "ob1", false);
        setenv("OMPI_MCA_btl", "self", false);
        setenv("OMPI_MCA_ess_singleton_isolated", "1", false);
        /* Lone processes would all share one, and remove it under each other's feet. */
        setenv("OMPI_MCA_orte_create_session_dirs", "0", false);
        /* Seeing this, it would abort in a SLURM step, such as an interactive shell. */
        unsetenv("SLURM_NODELIST");
    }
    int provided;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &provided);
}

mv_status launch_mpi(mv_error *error)
{
    /* Open MPI would abort in MPI_Init, with a page of advice for those who build it. */
    if (!mv_has_launcher())
        MV_TRY(check_launch(1, error));
    start_mpi();
    int ranks;
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    const mv_status status = check_launch(ranks, error);
    if (status != MV_OK)
        MPI_Finalize();
    return status;
}
