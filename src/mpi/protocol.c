#include "mpi/protocol.h"

#include <stdlib.h>
#include <string.h>

#include "genome/extension.h"
#include "genome/reflex/load.h"
#include "genome/registry.h"

size_t mv_header_order_size(const mv_batch_header *header)
{
    const size_t size = sizeof(mv_order) +
                        (size_t)header->most_seeds * (sizeof(int32_t) + sizeof(mv_pick)) +
                        (size_t)header->most_genomes * (size_t)header->genome_size;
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

static size_t common_size(const mv_batch_header *header)
{
    return (size_t)header->heat_count * sizeof(mv_heat) + common_genes_size(header) +
           (size_t)header->recipe_size;
}

static mv_common common_of(const mv_cluster *cluster, const mv_batch_header *header)
{
    mv_common common = {cluster->common.bytes};
    common.genes = (mv_gene *)(common.heats + header->heat_count);
    common.recipe = (char *)common.genes + common_genes_size(header);
    return common;
}

static void pack_common(mv_common common, const mv_batch_header *header, const mv_batch *batch)
{
    if (header->heat_count > 0) {
        memcpy(common.heats, batch->heats, (size_t)header->heat_count * sizeof(mv_heat));
        memcpy(common.genes, batch->genes, common_genes_size(header));
    }
    if (header->recipe_size > 0)
        memcpy(common.recipe, batch->task.encoding->extension->recipe, (size_t)header->recipe_size);
}

size_t mv_order_pack(mv_order *order, const mv_batch_header *header, const mv_batch *batch,
                     mv_chunk chunk)
{
    *order = (mv_order){*header, chunk};
    if (batch->heat_count > 0)
        return sizeof *order;
    const int genomes = batch->genome_count, levels = mv_suite_level_count(&batch->task.suite);
    const int first = chunk.first / genomes, last = (chunk.first + chunk.count - 1) / genomes;
    order->seed_count = last / levels - first / levels + 1;
    order->genome_count = mv_min(chunk.count, genomes);
    order->first_episode = first % levels * order->genome_count;

    const size_t seeds = (size_t)order->seed_count;
    char *end = (char *)(order + 1);
    memcpy(end, batch->seeds + first / levels, seeds * sizeof(int32_t));
    end += seeds * sizeof(int32_t);
    if (batch->picks) {
        memcpy(end, batch->picks + first / levels, seeds * sizeof(mv_pick));
        end += seeds * sizeof(mv_pick);
    }
    const size_t genes = (size_t)order->genome_count * (size_t)header->genome_size;
    if (genes > 0)
        memcpy(end, batch->genes + (size_t)(chunk.first % genomes) * (size_t)header->genome_size,
               genes);
    return (size_t)(end - (char *)order) + genes;
}

mv_batch mv_order_batch(const mv_cluster *cluster, mv_order *order)
{
    const mv_batch_header *header = &order->header;
    mv_task task = header->task;
    task.encoding = header->recipe_hash ? cluster->made : mv_encodings[header->encoding];
    task.levels = header->levels_hash ? cluster->levels : NULL;
    if (header->heat_count > 0) {
        const mv_common common = common_of(cluster, header);
        mv_heat *heats = common.heats + order->chunk.first;
        for (int i = order->chunk.count - 1; i >= 0; i--)
            heats[i].first_outcome -= heats[0].first_outcome;
        return (mv_batch){task, 0, header->genome_count, NULL, common.genes, order->chunk.count,
                          heats};
    }
    const int32_t *seeds = (const int32_t *)(order + 1);
    const mv_pick *picks = (const mv_pick *)(seeds + order->seed_count);
    return (mv_batch){task,
                      order->seed_count,
                      order->genome_count,
                      seeds,
                      (const mv_gene *)(picks + (header->with_picks ? order->seed_count : 0)),
                      .picks = header->with_picks ? picks : NULL,
                      .is_excerpt = true,
                      .first_episode = order->first_episode};
}

/* A failure is kept for the first report. After one, the leader sends the recipe again. */
static void make_encoding(mv_cluster *cluster, const mv_batch_header *header)
{
    mv_encoding_release(cluster->made);
    if (mv_encoding_from_recipe(common_of(cluster, header).recipe, (size_t)header->recipe_size,
                                &cluster->made, &cluster->failure) != MV_OK)
        mv_error_prefix(&cluster->failure, "rank %d", cluster->rank);
}

/* A buffer that cannot grow stays, so that a follower can still hear of the next meeting. */
static bool reserve(mv_buffer *buffer, size_t size)
{
    if (size <= buffer->capacity)
        return true;
    void *bytes = calloc(size, 1);
    if (bytes) {
        free(buffer->bytes);
        *buffer = (mv_buffer){bytes, size};
    }
    return bytes;
}

/* Every rank comes to the same answer here, so they need agree only when room is wanting. */
static bool has_room(const mv_cluster *cluster, const mv_batch_header *header)
{
    return mv_header_order_size(header) <= cluster->room.order &&
           mv_header_report_size(header) <= cluster->room.report &&
           common_size(header) <= cluster->room.common;
}

static size_t larger(size_t a, size_t b)
{
    return a > b ? a : b;
}

static bool make_room(mv_cluster *cluster, const mv_batch_header *header)
{
    if (has_room(cluster, header))
        return true;
    const size_t order = larger(mv_header_order_size(header), cluster->room.order),
                 report = larger(mv_header_report_size(header), cluster->room.report),
                 common = larger(common_size(header), cluster->room.common);
    const size_t orders = cluster->rank == MV_LEADER ? (size_t)cluster->size : 1;
    int ready = reserve(&cluster->orders, orders * order) && reserve(&cluster->report, report) &&
                reserve(&cluster->common, common);
    MPI_Allreduce(MPI_IN_PLACE, &ready, 1, MPI_INT, MPI_LAND, cluster->comm);
    if (ready) {
        cluster->room.order = order;
        cluster->room.report = report;
        cluster->room.common = common;
    }
    return ready;
}

static bool has_new_levels(const mv_cluster *cluster, const mv_batch_header *header)
{
    return header->levels_hash && header->levels_hash != cluster->levels_hash;
}

/* A list is sent once, when it is new to the followers. */
static bool share_levels(mv_cluster *cluster, const mv_batch_header *header)
{
    const bool leads = cluster->rank == MV_LEADER;
    if (has_new_levels(cluster, header)) {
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
    return true;
}

void mv_cluster_tell_all(const mv_cluster *cluster, int tag, const void *bytes, int size)
{
    for (int rank = 1; rank < cluster->size; rank++)
        MPI_Send(bytes, size, MPI_BYTE, rank, tag, cluster->comm);
}

bool mv_cluster_must_meet(const mv_cluster *cluster, const mv_batch_header *header)
{
    return !has_room(cluster, header) || has_new_levels(cluster, header) || common_size(header) > 0;
}

bool mv_cluster_meet(mv_cluster *cluster, const mv_batch_header *header, const mv_batch *batch)
{
    if (!make_room(cluster, header) || !share_levels(cluster, header))
        return false;
    if (common_size(header) == 0)
        return true;
    if (batch)
        pack_common(common_of(cluster, header), header, batch);
    MPI_Bcast(cluster->common.bytes, (int)common_size(header), MPI_BYTE, MV_LEADER, cluster->comm);
    if (!batch && header->recipe_size > 0)
        make_encoding(cluster, header);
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
