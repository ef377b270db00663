#include "mpi/follower.h"

#include <string.h>

#include "mpi/protocol.h"

/* A dismissal that comes while a chunk is being played calls the chunk off. */
static bool should_stop(void *context)
{
    const mv_cluster *cluster = context;
    int called_off;
    MPI_Iprobe(MV_LEADER, MV_TAG_DISMISSAL, cluster->comm, &called_off, MPI_STATUS_IGNORE);
    return called_off || mv_stop_is_requested(&cluster->evaluator.stop);
}

/* The chunk as the units from `*first` on of a small batch: that of its own heats, or of its own
 * seed and genomes. */
static mv_batch batch_of(const mv_cluster *cluster, const mv_batch_header *header,
                         const mv_chunk *chunk, int *first)
{
    const mv_common common = mv_common_of(cluster, header);
    if (header->heat_count > 0) {
        mv_heat *heats = common.heats + chunk->first;
        for (int i = chunk->count - 1; i >= 0; i--)
            heats[i].first_outcome -= heats[0].first_outcome;
        *first = 0;
        return (mv_batch){header->task, 0,    header->genome_count, NULL, common.genes,
                          chunk->count, heats};
    }
    const int levels = mv_suite_level_count(&header->task.suite);
    *first = chunk->first % levels;
    const int seed = chunk->first / (header->genome_count * levels);
    return (mv_batch){header->task,
                      1,
                      (*first + chunk->count + levels - 1) / levels,
                      &common.seeds[seed],
                      (const mv_gene *)(chunk + 1),
                      .picks = header->with_picks ? &common.picks[seed] : NULL};
}

static void play_and_report(mv_cluster *cluster, const mv_batch_header *header, mv_timing *timing)
{
    const mv_chunk *chunk = cluster->chunks.bytes;
    mv_report_message *report = cluster->report.bytes;
    mv_behaviour *behaviours = (mv_behaviour *)(report + 1);
    mv_outcome *outcomes = (mv_outcome *)(behaviours + header->most_outcomes);
    int first;
    const mv_batch batch = batch_of(cluster, header, chunk, &first);
    const int end = first + chunk->count;
    mv_schedule schedule = {&batch, first, end, cluster->evaluator.threads, .most = end};
    const mv_watch watch = {should_stop, cluster, MV_STEPS_BETWEEN_CHECKS};
    mv_effort effort = {.timing = timing,
                        .behaviours = header->with_behaviours ? behaviours : NULL};
    mv_error error = cluster->failure;
    const mv_status status =
        header->task.encoding
            ? mv_player_pool_play(cluster->players, &schedule, &watch, outcomes, &effort, &error)
            : MV_BAD_INPUT;

    *report = (mv_report_message){status, *chunk, effort.steps_simulated, effort.steps_skipped};
    const int count = batch.heat_count > 0 ? mv_batch_episode_count(&batch) : chunk->count;
    size_t size = status == MV_OK && effort.behaviours ? (size_t)count * sizeof *behaviours : 0;
    memmove(behaviours, behaviours + first, size);
    const size_t rest =
        status == MV_OK ? (size_t)count * sizeof *outcomes : strlen(error.message) + 1;
    memmove((char *)behaviours + size, status == MV_OK ? (void *)(outcomes + first) : error.message,
            rest);
    size += rest;
    MPI_Send(report, (int)(sizeof *report + size), MPI_BYTE, MV_LEADER, MV_TAG_REPORT,
             cluster->comm);
}

static void take_part(mv_cluster *cluster, const mv_batch_header *header, mv_timing *timing)
{
    const int size = (int)mv_header_chunk_size(header);
    mv_chunk *message = cluster->chunks.bytes;
    MPI_Scatter(NULL, size, MPI_BYTE, message, size, MPI_BYTE, MV_LEADER, cluster->comm);
    if (message->count == 0)
        return;

    MPI_Status received;
    do {
        play_and_report(cluster, header, timing);
        MPI_Recv(message, size, MPI_BYTE, MV_LEADER, MPI_ANY_TAG, cluster->comm, &received);
    } while (received.MPI_TAG == MV_TAG_CHUNK);
}

void mv_cluster_follow(mv_cluster *cluster)
{
    while (!cluster->closed) {
        mv_batch_header header;
        if (!mv_cluster_share_header(cluster, &header, NULL))
            continue;
        cluster->closed = header.closing;
        if (header.closing)
            return;
        if (header.timed) {
            mv_timing timing = {0};
            take_part(cluster, &header, &timing);
            mv_cluster_pool_timing(cluster, &timing);
        } else {
            take_part(cluster, &header, NULL);
        }
    }
}
