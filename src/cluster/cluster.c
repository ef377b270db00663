/* Starting and ending MPI. */
#include <stdlib.h>
#include <string.h>

#include "cluster/protocol.h"

typedef char host_name[MPI_MAX_PROCESSOR_NAME];

/* The tasks of the srun that started this very process, or 0. mpirun uses srun for its daemons,
 * whose ranks inherit these variables. */
static long tasks_of_srun(void)
{
    const char *tasks = getenv("SLURM_STEP_NUM_TASKS");
    const bool by_mpirun = getenv("OMPI_COMM_WORLD_SIZE") || getenv("MPI_LOCALNRANKS");
    /* A command typed into `srun --pty bash` is not one of the tasks. */
    return tasks && !by_mpirun && !getenv("SLURM_PTY_PORT") ? strtol(tasks, NULL, 10) : 0;
}

static mv_status check_launch(int ranks, mv_error *error)
{
    if (ranks > 1 || tasks_of_srun() <= 1)
        return MV_OK;
    return MV_REFUSE(error,
                     "SLURM started %ld tasks, but MPI sees only one: give srun the --mpi flag "
                     "that this MPI needs, such as --mpi=pmix ('srun --mpi=list' shows them), or "
                     "use mpirun",
                     tasks_of_srun());
}

static bool has_launcher(void)
{
    return getenv("OMPI_COMM_WORLD_SIZE") || getenv("PMIX_RANK") || getenv("PMI_RANK");
}

static void start_mpi(void)
{
    /* With no launcher, Open MPI spends half a second looking for networks that it cannot use. */
    if (!has_launcher()) {
        setenv("OMPI_MCA_pml", "ob1", false);
        setenv("OMPI_MCA_btl", "self", false);
        setenv("OMPI_MCA_ess_singleton_isolated", "1", false);
        /* Lone processes would all share one, and remove it under each other's feet. */
        setenv("OMPI_MCA_orte_create_session_dirs", "0", false);
        /* Seeing this, it would abort in a SLURM step, such as an interactive shell. */
        unsetenv("SLURM_NODELIST");
    }
    MPI_Init(NULL, NULL);
}

static int by_name(const void *a, const void *b)
{
    return strcmp(a, b);
}

/* Collective. On the leader, `hosts` has room for every rank's name, and ends up as the list. */
static void list_hosts(mv_cluster *cluster)
{
    host_name own = "";
    int length;
    MPI_Get_processor_name(own, &length);
    MPI_Gather(own, sizeof own, MPI_CHAR, cluster->hosts, sizeof own, MPI_CHAR, MV_LEADER,
               cluster->comm);
    if (cluster->rank != MV_LEADER)
        return;
    qsort(cluster->hosts, (size_t)cluster->size, sizeof own, by_name);
    char *end = cluster->hosts;
    own[0] = '\0';
    for (size_t rank = 0; rank < (size_t)cluster->size; rank++) {
        const char *name = cluster->hosts + rank * sizeof own;
        if (strcmp(name, own) == 0)
            continue;
        memcpy(own, name, sizeof own);
        if (end > cluster->hosts)
            *end++ = ',';
        end = stpcpy(end, own);
    }
}

static void release(mv_cluster *cluster)
{
    if (!cluster)
        return;
    mv_player_free(&cluster->player);
    free(cluster->parcels.bytes);
    free(cluster->report.bytes);
    free(cluster->seeds.bytes);
    free(cluster->dismissed);
    free(cluster->hosts);
    free(cluster);
}

/* Collective. NULL on every rank if any has no memory. */
static mv_cluster *join(MPI_Comm comm, mv_stop_request *stop_requested)
{
    mv_cluster *cluster = calloc(1, sizeof *cluster);
    if (cluster) {
        cluster->comm = comm;
        cluster->stop_requested = stop_requested;
        MPI_Comm_rank(comm, &cluster->rank);
        MPI_Comm_size(comm, &cluster->size);
        const size_t ranks = cluster->rank == MV_LEADER ? (size_t)cluster->size : 1;
        cluster->dismissed = calloc(ranks, sizeof *cluster->dismissed);
        cluster->hosts = calloc(ranks, sizeof(host_name));
    }
    const bool own = cluster && cluster->dismissed && cluster->hosts;
    int ready = own;
    MPI_Allreduce(MPI_IN_PLACE, &ready, 1, MPI_INT, MPI_LAND, comm);
    if (!own || !ready) {
        release(cluster);
        return NULL;
    }
    list_hosts(cluster);
    int length;
    MPI_Get_library_version(cluster->library, &length);
    cluster->library[strcspn(cluster->library, ",\n")] = '\0';
    return cluster;
}

mv_status mv_cluster_open(mv_stop_request *stop_requested, mv_cluster **cluster, mv_error *error)
{
    /* Open MPI would abort in MPI_Init, with a page of advice for those who build it. */
    if (!has_launcher())
        MV_TRY(check_launch(1, error));
    start_mpi();
    int ranks;
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    const mv_status status = check_launch(ranks, error);
    if (status != MV_OK) {
        MPI_Finalize();
        return status;
    }
    /* Making a team sends messages on the world, which must not be taken for ours. */
    MPI_Comm comm;
    MPI_Comm_dup(MPI_COMM_WORLD, &comm);
    *cluster = join(comm, stop_requested);
    if (!*cluster) {
        MPI_Finalize();
        return MV_NO_MEMORY(error);
    }
    (*cluster)->owns_mpi = true;
    return MV_OK;
}

mv_cluster *mv_cluster_team(const int *ranks, int count, mv_stop_request *stop_requested)
{
    MPI_Comm comm;
    if (count == 1) {
        MPI_Comm_dup(MPI_COMM_SELF, &comm);
    } else {
        MPI_Group all, some;
        MPI_Comm_group(MPI_COMM_WORLD, &all);
        MPI_Group_incl(all, count, ranks, &some);
        MPI_Comm_create_group(MPI_COMM_WORLD, some, ranks[0], &comm);
        MPI_Group_free(&some);
        MPI_Group_free(&all);
    }
    mv_cluster *team = join(comm, stop_requested);
    if (!team)
        MPI_Comm_free(&comm);
    return team;
}

mv_status mv_cluster_alone(const mv_cluster *cluster, mv_cluster **alone, mv_error *error)
{
    *alone = mv_cluster_team(&cluster->rank, 1, cluster->stop_requested);
    return *alone ? MV_OK : MV_NO_MEMORY(error);
}

void mv_cluster_close(mv_cluster *cluster)
{
    if (cluster->rank == MV_LEADER)
        mv_cluster_share_order(cluster, &(mv_order){.closing = true}, NULL);
    MPI_Comm_free(&cluster->comm);
    if (cluster->owns_mpi)
        MPI_Finalize();
    release(cluster);
}

int mv_cluster_size(const mv_cluster *cluster)
{
    return cluster->size;
}

bool mv_cluster_is_leader(const mv_cluster *cluster)
{
    return cluster->rank == MV_LEADER;
}

const char *mv_cluster_hosts(const mv_cluster *cluster)
{
    return cluster->hosts;
}

const char *mv_cluster_library(const mv_cluster *cluster)
{
    return cluster->library;
}
