#include "cluster/protocol.h"

#include <stdlib.h>

size_t mv_order_parcel_size(const mv_order *order)
{
    const int genomes = order->largest_parcel / mv_suite_level_count(&order->task.suite) + 2;
    const size_t size = sizeof(mv_parcel_message) +
                        (size_t)genomes * mv_genome_size(order->task.kind, order->task.rows);
    return (size + sizeof(int64_t) - 1) / sizeof(int64_t) * sizeof(int64_t);
}

size_t mv_order_report_size(const mv_order *order)
{
    return sizeof(mv_report_message) + sizeof(mv_error) +
           (size_t)order->largest_parcel * sizeof(mv_outcome);
}

static bool reserve(mv_buffer *buffer, size_t size)
{
    if (size > buffer->capacity) {
        free(buffer->bytes);
        buffer->bytes = calloc(size, 1);
        buffer->capacity = buffer->bytes ? size : 0;
    }
    return buffer->bytes != NULL;
}

static bool make_room(mv_cluster *cluster, const mv_order *order)
{
    const size_t parcel = mv_order_parcel_size(order), report = mv_order_report_size(order);
    const size_t seeds = (size_t)order->seed_count * sizeof(int32_t);
    /* Every rank comes to the same answer here, so they need agree only when room is wanting. */
    if (parcel <= cluster->parcel_capacity && report <= cluster->report.capacity &&
        seeds <= cluster->seeds.capacity)
        return true;
    const size_t parcels = cluster->rank == MV_LEADER ? (size_t)cluster->size : 1;
    int ready = reserve(&cluster->parcels, parcels * parcel) && reserve(&cluster->report, report) &&
                reserve(&cluster->seeds, seeds);
    MPI_Allreduce(MPI_IN_PLACE, &ready, 1, MPI_INT, MPI_LAND, cluster->comm);
    cluster->parcel_capacity = ready ? parcel : 0;
    return ready;
}

bool mv_cluster_share_order(mv_cluster *cluster, mv_order *order, const int32_t *seeds)
{
    MPI_Bcast(order, sizeof *order, MPI_BYTE, MV_LEADER, cluster->comm);
    if (order->closing)
        return true;
    order->task.kind = mv_agent_kinds[order->kind];
    if (!make_room(cluster, order))
        return false;
    MPI_Bcast(seeds ? (void *)seeds : cluster->seeds.bytes, order->seed_count, MPI_INT32_T,
              MV_LEADER, cluster->comm);
    return true;
}

// NOLINTNEXTLINE(readability-non-const-parameter): the signature is MPI's
static void merge_timings(void *from, void *into, int *count, MPI_Datatype *type)
{
    (void)type;
    for (int i = 0; i < *count; i++)
        mv_timing_merge((mv_timing *)into + i, (const mv_timing *)from + i);
}

void mv_cluster_pool_timing(mv_cluster *cluster, mv_timing *timing)
{
    MPI_Datatype type;
    MPI_Op merge;
    MPI_Type_contiguous(sizeof *timing / sizeof(int64_t), MPI_INT64_T, &type);
    MPI_Type_commit(&type);
    MPI_Op_create(merge_timings, true, &merge);
    const mv_timing own = *timing;
    MPI_Reduce(&own, timing, 1, type, merge, MV_LEADER, cluster->comm);
    MPI_Op_free(&merge);
    MPI_Type_free(&type);
}
