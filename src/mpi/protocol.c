#include "mpi/protocol.h"

#include <stdlib.h>

#include "genome/registry.h"

size_t mv_header_chunk_size(const mv_batch_header *header)
{
    const int genomes = header->largest_chunk / mv_suite_level_count(&header->task.suite) + 2;
    const size_t size = sizeof(mv_chunk) +
                        (size_t)genomes * mv_genome_size(header->task.encoding, header->task.rows);
    return (size + sizeof(int64_t) - 1) / sizeof(int64_t) * sizeof(int64_t);
}

size_t mv_header_report_size(const mv_batch_header *header)
{
    return sizeof(mv_report_message) + sizeof(mv_error) +
           (size_t)(header->largest_chunk + mv_suite_level_count(&header->task.suite)) *
               sizeof(mv_outcome);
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

static bool make_room(mv_cluster *cluster, const mv_batch_header *header)
{
    const size_t chunk = mv_header_chunk_size(header), report = mv_header_report_size(header);
    const size_t seeds = (size_t)header->seed_count * sizeof(int32_t);
    /* Every rank comes to the same answer here, so they need agree only when room is wanting. */
    if (chunk <= cluster->chunk_capacity && report <= cluster->report.capacity &&
        seeds <= cluster->seeds.capacity)
        return true;
    const size_t chunks = cluster->rank == MV_LEADER ? (size_t)cluster->size : 1;
    int ready = reserve(&cluster->chunks, chunks * chunk) && reserve(&cluster->report, report) &&
                reserve(&cluster->seeds, seeds);
    MPI_Allreduce(MPI_IN_PLACE, &ready, 1, MPI_INT, MPI_LAND, cluster->comm);
    cluster->chunk_capacity = ready ? chunk : 0;
    return ready;
}

bool mv_cluster_share_header(mv_cluster *cluster, mv_batch_header *header, const int32_t *seeds)
{
    MPI_Bcast(header, sizeof *header, MPI_BYTE, MV_LEADER, cluster->comm);
    if (header->closing)
        return true;
    header->task.encoding = mv_encodings[header->encoding];
    if (!make_room(cluster, header))
        return false;
    MPI_Bcast(seeds ? (void *)seeds : cluster->seeds.bytes, header->seed_count, MPI_INT32_T,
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
