#include "mpi/protocol.h"

#include <stdlib.h>
#include <string.h>

#include "genome/extension.h"
#include "genome/reflex/load.h"
#include "genome/registry.h"

size_t mv_header_chunk_size(const mv_batch_header *header)
{
    const int genomes = header->heat_count > 0
                            ? 0
                            : header->largest_chunk / mv_suite_level_count(&header->task.suite) + 2;
    const size_t size = sizeof(mv_chunk) + (size_t)genomes * (size_t)header->genome_size;
    return (size + sizeof(int64_t) - 1) / sizeof(int64_t) * sizeof(int64_t);
}

size_t mv_header_report_size(const mv_batch_header *header)
{
    return sizeof(mv_report_message) + sizeof(mv_error) +
           (size_t)header->most_outcomes * (sizeof(mv_outcome) + sizeof(mv_behaviour));
}

static size_t common_genes_size(const mv_batch_header *header)
{
    return header->heat_count > 0 ? (size_t)header->genome_count * (size_t)header->genome_size : 0;
}

static size_t pick_count(const mv_batch_header *header)
{
    return header->with_picks ? (size_t)header->seed_count : 0;
}

static size_t common_size(const mv_batch_header *header)
{
    return (size_t)header->seed_count * sizeof(int32_t) + pick_count(header) * sizeof(mv_pick) +
           (size_t)header->heat_count * sizeof(mv_heat) + common_genes_size(header) +
           (size_t)header->recipe_size;
}

mv_common mv_common_of(const mv_cluster *cluster, const mv_batch_header *header)
{
    mv_common common = {cluster->common.bytes};
    common.picks = (mv_pick *)(common.seeds + header->seed_count);
    common.heats = (mv_heat *)(common.picks + pick_count(header));
    common.genes = (mv_gene *)(common.heats + header->heat_count);
    common.recipe = (char *)common.genes + common_genes_size(header);
    return common;
}

static void pack_common(mv_common common, const mv_batch_header *header, const mv_batch *batch)
{
    if (header->heat_count > 0) {
        memcpy(common.heats, batch->heats, (size_t)header->heat_count * sizeof(mv_heat));
        memcpy(common.genes, batch->genes, common_genes_size(header));
    } else {
        memcpy(common.seeds, batch->seeds, (size_t)header->seed_count * sizeof(int32_t));
    }
    if (header->with_picks)
        memcpy(common.picks, batch->picks, pick_count(header) * sizeof(mv_pick));
    if (header->recipe_size > 0)
        memcpy(common.recipe, batch->task.encoding->extension->recipe, (size_t)header->recipe_size);
}

/* A failure is kept for the first report. After one, the leader sends the recipe again. */
static void find_encoding(mv_cluster *cluster, mv_batch_header *header)
{
    if (header->recipe_size > 0) {
        mv_encoding_release(cluster->made);
        if (mv_encoding_from_recipe(mv_common_of(cluster, header).recipe,
                                    (size_t)header->recipe_size, &cluster->made,
                                    &cluster->failure) != MV_OK)
            mv_error_prefix(&cluster->failure, "rank %d", cluster->rank);
    }
    header->task.encoding = header->recipe_hash ? cluster->made : mv_encodings[header->encoding];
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
    const size_t common = common_size(header);
    /* Every rank comes to the same answer here, so they need agree only when room is wanting. */
    if (chunk <= cluster->chunk_capacity && report <= cluster->report.capacity &&
        common <= cluster->common.capacity)
        return true;
    const size_t chunks = cluster->rank == MV_LEADER ? (size_t)cluster->size : 1;
    int ready = reserve(&cluster->chunks, chunks * chunk) && reserve(&cluster->report, report) &&
                reserve(&cluster->common, common);
    MPI_Allreduce(MPI_IN_PLACE, &ready, 1, MPI_INT, MPI_LAND, cluster->comm);
    cluster->chunk_capacity = ready ? chunk : 0;
    return ready;
}

/* A list is sent once, when it is new to the followers. */
static bool share_levels(mv_cluster *cluster, mv_batch_header *header)
{
    const bool leads = cluster->rank == MV_LEADER;
    if (header->levels_hash && header->levels_hash != cluster->levels_hash) {
        const mv_level_list_sizes *sizes = &header->level_sizes;
        mv_level_list_release(cluster->levels);
        mv_level_list *list =
            leads ? (mv_level_list *)header->task.levels : mv_level_list_new(sizes);
        cluster->levels = leads ? NULL : list;
        int ready = list != NULL;
        MPI_Allreduce(MPI_IN_PLACE, &ready, 1, MPI_INT, MPI_LAND, cluster->comm);
        cluster->levels_hash = ready ? header->levels_hash : 0;
        if (!ready || !list)
            return false;
        MPI_Bcast(list->records, mv_level_list_count(sizes) * (int)sizeof *list->records, MPI_BYTE,
                  MV_LEADER, cluster->comm);
        MPI_Bcast(list->columns, sizes->columns * (int)sizeof *list->columns, MPI_BYTE, MV_LEADER,
                  cluster->comm);
        MPI_Bcast(list->names, sizes->letters, MPI_BYTE, MV_LEADER, cluster->comm);
        if (!leads)
            list->hash = header->levels_hash;
    }
    if (!leads)
        header->task.levels = header->levels_hash ? cluster->levels : NULL;
    return true;
}

bool mv_cluster_share_header(mv_cluster *cluster, mv_batch_header *header, const mv_batch *batch)
{
    MPI_Bcast(header, sizeof *header, MPI_BYTE, MV_LEADER, cluster->comm);
    if (header->closing)
        return true;
    if (!make_room(cluster, header) || !share_levels(cluster, header))
        return false;
    if (batch && cluster->common.bytes) /* NULL while there has been nothing to share */
        pack_common(mv_common_of(cluster, header), header, batch);
    MPI_Bcast(cluster->common.bytes, (int)common_size(header), MPI_BYTE, MV_LEADER, cluster->comm);
    if (!batch)
        find_encoding(cluster, header);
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
