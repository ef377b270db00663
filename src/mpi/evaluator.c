/* The public calls of libmarevo_mpi. */
#include "base/cores.h"
#include "mpi/job_pool.h"

static mv_status check_communicator(MPI_Comm comm, mv_error *error)
{
    int started, ended, is_inter = false;
    MPI_Initialized(&started);
    MPI_Finalized(&ended);
    if (!started || ended)
        return MV_REFUSE(error, "MPI has %s", ended ? "been finalized" : "not been initialized");
    if (comm != MPI_COMM_NULL)
        MPI_Comm_test_inter(comm, &is_inter);
    if (comm == MPI_COMM_NULL || is_inter)
        return MV_REFUSE(error, "the communicator is null, or joins two groups");
    return MV_OK;
}

/* Collective. Every rank comes to the same count, or the same refusal. */
static mv_status settle_threads(MPI_Comm comm, int *threads, mv_error *error)
{
    int ranks, support;
    MPI_Comm_size(comm, &ranks);
    MPI_Query_thread(&support);
    MPI_Allreduce(MPI_IN_PLACE, &support, 1, MPI_INT, MPI_MIN, comm);
    const bool may_start_threads = support >= MPI_THREAD_FUNNELED;
    if (*threads == 0)
        *threads = may_start_threads ? mv_min(mv_default_threads(ranks > 1), MV_MAX_THREADS) : 1;
    MPI_Bcast(threads, 1, MPI_INT, MV_ROOT, comm);
    if (*threads < 1 || *threads > MV_MAX_THREADS)
        return MV_REFUSE(error, "threads is %d, not from 0 to %d", *threads, MV_MAX_THREADS);
    if (*threads > 1 && !may_start_threads)
        return MV_REFUSE(error, "threads need MPI_Init_thread() with MPI_THREAD_FUNNELED");
    return MV_OK;
}

mv_status mv_evaluator_new_mpi(MPI_Comm comm, int threads, mv_evaluator **evaluator,
                               mv_error *error)
{
    MV_REQUIRE(evaluator);
    *evaluator = NULL;
    MV_TRY(check_communicator(comm, error));
    MV_TRY(settle_threads(comm, &threads, error));
    mv_evaluator *made;
    mv_evaluator_new(threads, &made, NULL); /* a failure shows in the join, on all ranks */
    MPI_Comm own;
    MPI_Comm_dup(comm, &own);
    if (!mv_cluster_join(made, own, (mv_job_sides){mv_job_pool_run, mv_job_pool_serve})) {
        mv_evaluator_free(made);
        return MV_FAIL(error, "a rank is out of memory, or cannot start %d threads", threads);
    }
    MPI_Comm_dup(comm, &((mv_cluster *)made->cluster)->for_teams);
    MPI_Barrier(own); /* or a slow start would be timed as part of the first map */
    *evaluator = made;
    return MV_OK;
}

mv_status mv_evaluator_new_fortran(int comm, int threads, mv_evaluator **evaluator, mv_error *error)
{
    MV_TRY(check_communicator(MPI_COMM_SELF, error));
    return mv_evaluator_new_mpi(MPI_Comm_f2c(comm), threads, evaluator, error);
}

mv_status mv_evaluator_serve(mv_evaluator *evaluator, mv_error *error)
{
    MV_REQUIRE(evaluator);
    mv_cluster *cluster = evaluator->cluster;
    if (!cluster || cluster->rank == MV_ROOT)
        return MV_REFUSE(error, "%s is for ranks other than 0 of an MPI evaluator", __func__);
    mv_cluster_serve(cluster);
    return MV_OK;
}

mv_status mv_evaluator_dismiss(mv_evaluator *evaluator, mv_error *error)
{
    MV_REQUIRE(evaluator);
    mv_cluster *cluster = evaluator->cluster;
    if (!cluster || cluster->rank != MV_ROOT)
        return MV_REFUSE(error, "%s is for rank 0 of an MPI evaluator", __func__);
    return mv_cluster_announce(cluster, MV_DISMISS) ? MV_OK
                                                    : MV_FAIL(error, "some ranks do not answer");
}

bool mv_evaluator_has_lost_ranks(const mv_evaluator *evaluator)
{
    return evaluator && evaluator->cluster && ((mv_cluster *)evaluator->cluster)->waiter.gave_up;
}
