#include "mpi/cluster.h"

#include <stdlib.h>
#include <string.h>

typedef char host_name[MPI_MAX_PROCESSOR_NAME];

static int by_name(const void *a, const void *b)
{
    return strcmp(a, b);
}

/* Collective. On the root, `hosts` has room for every rank's name, and ends up as the list. */
static void list_hosts(mv_cluster *cluster)
{
    host_name own = "";
    int length;
    MPI_Get_processor_name(own, &length);
    MPI_Gather(own, sizeof own, MPI_CHAR, cluster->hosts, sizeof own, MPI_CHAR, MV_ROOT,
               cluster->comm);
    if (cluster->rank != MV_ROOT)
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
    for (int i = 0; i < MV_BUFFERS; i++)
        free(cluster->buffers[i].bytes);
    free(cluster->blocks);
    free(cluster->waiter.heard_at);
    free(cluster->hosts);
    free(cluster);
}

bool mv_cluster_join(mv_evaluator *evaluator, MPI_Comm comm, mv_job_sides jobs)
{
    mv_cluster *c = evaluator ? calloc(1, sizeof *c) : NULL;
    if (c) {
        *c = (mv_cluster){evaluator, comm, MPI_COMM_NULL};
        MPI_Comm_rank(comm, &c->rank);
        MPI_Comm_size(comm, &c->size);
        const size_t ranks = c->rank == MV_ROOT ? (size_t)c->size : 1;
        c->waiter = (mv_waiter){c->rank == MV_ROOT ? evaluator : NULL, c->size,
                                calloc(ranks, sizeof *c->waiter.heard_at)};
        c->blocks = calloc(ranks, sizeof *c->blocks);
        c->hosts = calloc(ranks, sizeof(host_name));
    }
    const bool own = c && c->waiter.heard_at && c->blocks && c->hosts;
    int ready = own;
    MPI_Allreduce(MPI_IN_PLACE, &ready, 1, MPI_INT, MPI_LAND, comm);
    if (!own || !ready) {
        free_memory(c);
        MPI_Comm_free(&comm);
        return false;
    }
    list_hosts(c);
    MPI_Get_library_version(c->library, &(int){0});
    c->library[strcspn(c->library, ",\n")] = '\0';
    c->jobs = jobs;
    c->operations = (mv_cluster_operations){mv_cluster_run_map, jobs.run, mv_cluster_free};
    evaluator->operations = &c->operations;
    evaluator->cluster = c;
    evaluator->ranks = c->size;
    evaluator->hosts = c->hosts;
    evaluator->library = c->library;
    return true;
}

bool mv_cluster_announce(mv_cluster *cluster, int kind)
{
    if (cluster->waiter.gave_up)
        return false;
    cluster->message.kind = kind;
    cluster->waiter.stopped_at = 0;
    return mv_broadcast(&cluster->waiter, &cluster->message, sizeof cluster->message,
                        cluster->comm);
}

void mv_cluster_serve(mv_cluster *cluster)
{
    mv_message *message = &cluster->message;
    while (!cluster->has_ended) {
        mv_broadcast(&cluster->waiter, message, sizeof *message, cluster->comm);
        if (message->kind == MV_DISMISS)
            return;
        if (message->kind == MV_RUN_MAP)
            mv_cluster_serve_map(cluster);
        if (message->kind == MV_RUN_JOBS)
            cluster->jobs.serve(cluster);
        cluster->has_ended = message->kind == MV_END;
    }
}

void mv_cluster_free(void *cluster)
{
    mv_cluster *c = cluster;
    int finalized;
    MPI_Finalized(&finalized);
    if (!finalized && c->rank == MV_ROOT && !mv_cluster_announce(c, MV_END))
        return; /* MPI may yet write to its buffers */
    while (!finalized && c->rank != MV_ROOT && !c->has_ended)
        mv_cluster_serve(c);
    if (!finalized)
        MPI_Comm_free(&c->comm);
    if (!finalized && c->for_teams != MPI_COMM_NULL)
        MPI_Comm_free(&c->for_teams);
    free_memory(c);
}

void mv_cluster_post(const mv_cluster *cluster, int rank, int tag, const void *bytes, size_t size)
{
    MPI_Request request;
    MPI_Isend(bytes, (int)size, MPI_BYTE, rank, tag, cluster->comm, &request);
    MPI_Request_free(&request);
}
