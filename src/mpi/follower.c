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

static void play_and_report(mv_cluster *cluster, const mv_batch_header *header, mv_timing *timing)
{
    const mv_chunk *chunk = cluster->chunks.bytes;
    mv_report_message *report = cluster->report.bytes;
    mv_outcome *outcomes = (mv_outcome *)(report + 1);
    const int32_t *seeds = cluster->seeds.bytes;
    const int levels = mv_suite_level_count(&header->task.suite);

    /* The chunk is most of a small batch: that of its own seed and genomes. */
    const int first = chunk->first % levels, end = first + chunk->count;
    const mv_batch batch = {header->task, 1, (end + levels - 1) / levels,
                            &seeds[chunk->first / (header->genome_count * levels)],
                            (const mv_gene *)(chunk + 1)};
    mv_schedule schedule = {&batch, first, end, cluster->evaluator.threads, .most = end};
    const mv_watch watch = {should_stop, cluster, MV_STEPS_BETWEEN_CHECKS};
    mv_effort effort = {.timing = timing};
    mv_error error;
    const mv_status status =
        mv_player_pool_play(cluster->players, &schedule, &watch, outcomes, &effort, &error);

    *report = (mv_report_message){status, *chunk, effort.steps_simulated, effort.steps_skipped};
    const size_t size =
        status == MV_OK ? (size_t)chunk->count * sizeof *outcomes : strlen(error.message) + 1;
    memmove(outcomes, status == MV_OK ? (void *)(outcomes + first) : error.message, size);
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
