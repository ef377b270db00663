#include "mpi/evaluator.h"

#include <stdlib.h>
#include <string.h>

#include "base/cores.h"
#include "mpi/follower.h"
#include "mpi/leader.h"
#include "mpi/protocol.h"

typedef char host_name[MPI_MAX_PROCESSOR_NAME];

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

static void free_memory(mv_cluster *cluster)
{
    if (!cluster)
        return;
    free(cluster->orders.bytes);
    free(cluster->report.bytes);
    free(cluster->common.bytes);
    mv_encoding_release(cluster->made);
    mv_level_list_release(cluster->levels);
    free(cluster->is_at_work);
    free(cluster->roster);
    free(cluster->hosts);
    free(cluster);
}

/* On the leader, this is also what lets the followers return. */
static void release(void *self)
{
    mv_cluster *cluster = self;
    int finalized;
    MPI_Finalized(&finalized);
    if (!finalized) {
        if (cluster->rank == MV_LEADER)
            mv_cluster_tell_all(cluster, MV_TAG_END, NULL, 0);
        else
            mv_cluster_follow(cluster);
        MPI_Comm_free(&cluster->comm);
        if (cluster->is_whole)
            MPI_Comm_free(&cluster->team_maker);
    }
    if (cluster->is_whole)
        mv_player_pool_free(cluster->players);
    free_memory(cluster);
}

/* Collective, and takes the communicator over. NULL on every rank if any has no memory or no
 * players. */
static mv_cluster *join(MPI_Comm comm, mv_player_pool *players, int threads)
{
    mv_cluster *cluster = calloc(1, sizeof *cluster);
    if (cluster) {
        cluster->comm = comm;
        cluster->players = players;
        MPI_Comm_rank(comm, &cluster->rank);
        MPI_Comm_size(comm, &cluster->size);
        const size_t ranks = cluster->rank == MV_LEADER ? (size_t)cluster->size : 1;
        cluster->is_at_work = calloc(ranks, sizeof *cluster->is_at_work);
        cluster->orders = (mv_buffer){malloc(sizeof(mv_order)), sizeof(mv_order)};
        cluster->hosts = calloc(ranks, sizeof(host_name));
        cluster->roster = calloc((size_t)cluster->size, sizeof *cluster->roster);
    }
    const bool own = players && cluster && cluster->is_at_work && cluster->hosts &&
                     cluster->roster && cluster->orders.bytes;
    int ready = own;
    MPI_Allreduce(MPI_IN_PLACE, &ready, 1, MPI_INT, MPI_LAND, comm);
    if (!own || !ready) {
        free_memory(cluster);
        MPI_Comm_free(&comm);
        return NULL;
    }
    list_hosts(cluster);
    int length;
    MPI_Get_library_version(cluster->library, &length);
    cluster->library[strcspn(cluster->library, ",\n")] = '\0';
    cluster->evaluator = (mv_evaluator){mv_cluster_lead,
                                        cluster,
                                        release,
                                        .ranks = cluster->size,
                                        .threads = threads,
                                        .hosts = cluster->hosts,
                                        .library = cluster->library};
    return cluster;
}

mv_cluster *mv_cluster_team(const mv_cluster *whole, const int *ranks, int count, mv_stop stop)
{
    MPI_Comm comm;
    if (count == 1) {
        MPI_Comm_dup(MPI_COMM_SELF, &comm);
    } else {
        MPI_Group all, some;
        MPI_Comm_group(whole->team_maker, &all);
        MPI_Group_incl(all, count, ranks, &some);
        MPI_Comm_create_group(whole->team_maker, some, ranks[0], &comm);
        MPI_Group_free(&some);
        MPI_Group_free(&all);
    }
    mv_cluster *team = join(comm, whole->players, whole->evaluator.threads);
    if (team)
        team->evaluator.stop = stop;
    return team;
}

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
    MPI_Bcast(threads, 1, MPI_INT, MV_LEADER, comm);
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
    mv_player_pool *players;
    mv_player_pool_new(threads, &players, NULL); /* a failure shows in join(), on all ranks */
    MPI_Comm own;
    MPI_Comm_dup(comm, &own);
    mv_cluster *cluster = join(own, players, threads);
    if (!cluster) {
        mv_player_pool_free(players);
        return MV_FAIL(error, "a rank is out of memory, or cannot start %d threads", threads);
    }
    cluster->is_whole = true;
    MPI_Comm_dup(comm, &cluster->team_maker);
    MPI_Barrier(own); /* or a slow start would be timed as part of the first batch */
    *evaluator = &cluster->evaluator;
    return MV_OK;
}

mv_status mv_evaluator_serve(mv_evaluator *evaluator, mv_error *error)
{
    MV_REQUIRE(evaluator);
    mv_cluster *cluster = evaluator->self;
    if (evaluator->release != release || cluster->rank == MV_LEADER)
        return MV_REFUSE(error, "%s is for ranks other than 0 of an MPI evaluator", __func__);
    mv_cluster_follow(cluster);
    return MV_OK;
}
