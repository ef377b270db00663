#include "mpi/follower.h"

#include <string.h>

#include "mpi/protocol.h"

static bool should_stop(void *context)
{
    const mv_cluster *cluster = context;
    int called_off;
    MPI_Iprobe(MV_LEADER, MV_TAG_CALL_OFF, cluster->comm, &called_off, MPI_STATUS_IGNORE);
    return called_off || mv_stop_is_requested(&cluster->evaluator.stop);
}

static void play_and_report(mv_cluster *cluster, mv_order *order, mv_timing *timing)
{
    const mv_batch_header *header = &order->header;
    const mv_chunk *chunk = &order->chunk;
    mv_report_message *report = cluster->report.bytes;
    mv_behaviour *behaviours = (mv_behaviour *)(report + 1);
    mv_outcome *outcomes = (mv_outcome *)(behaviours + header->most_outcomes);
    const mv_batch batch = mv_order_batch(cluster, order);
    const int first = batch.first_episode, end = first + chunk->count;
    mv_schedule schedule = {&batch, first, end, cluster->evaluator.threads, .most = end};
    const mv_watch watch = {should_stop, cluster, MV_STEPS_BETWEEN_CHECKS};
    mv_effort effort = {.timing = header->timed ? timing : NULL,
                        .behaviours = header->with_behaviours ? behaviours : NULL};
    mv_error error = cluster->failure;
    const mv_status status =
        batch.task.encoding
            ? mv_player_pool_play(cluster->players, &schedule, &watch, outcomes, &effort, &error)
            : MV_BAD_INPUT;

    *report = (mv_report_message){status, *chunk, effort.steps_simulated, effort.steps_skipped};
    const int count = batch.heat_count > 0 ? mv_batch_episode_count(&batch) : chunk->count;
    size_t size = status == MV_OK && effort.behaviours ? (size_t)count * sizeof *behaviours : 0;

    const size_t rest =
        status == MV_OK ? (size_t)count * sizeof *outcomes : strlen(error.message) + 1;
    memmove((char *)behaviours + size, status == MV_OK ? (void *)outcomes : error.message, rest);
    size += rest;
    MPI_Request request;
    MPI_Isend(report, (int)(sizeof *report + size), MPI_BYTE, MV_LEADER, MV_TAG_REPORT,
              cluster->comm, &request);
    mv_patience_wait(&cluster->patience, &request, MPI_STATUS_IGNORE);
} // NOLINT(clang-analyzer-optin.mpi.MPI-Checker): it misses a wait in another file

/* Returns its tag. */
static int receive(mv_cluster *cluster)
{
    MPI_Request request;
    MPI_Status received;
    MPI_Irecv(cluster->orders.bytes, (int)cluster->orders.capacity, MPI_BYTE, MV_LEADER,
              MPI_ANY_TAG, cluster->comm, &request);
    mv_patience_wait(&cluster->patience, &request, &received);
    return received.MPI_TAG; // NOLINT(clang-analyzer-optin.mpi.MPI-Checker): as above
}

void mv_cluster_follow(mv_cluster *cluster)
{
    mv_timing timing = {0};
    while (!cluster->closed) {
        const int tag = receive(cluster);
        if (tag == MV_TAG_ORDER) {
            play_and_report(cluster, cluster->orders.bytes, &timing);
        } else if (tag == MV_TAG_MEETING) {
            const mv_batch_header header = *(const mv_batch_header *)cluster->orders.bytes;
            mv_cluster_meet(cluster, &header, NULL);
        } else if (tag == MV_TAG_TIMING) {
            mv_cluster_pool_timing(cluster, &timing);
            timing = (mv_timing){0};
        }
        cluster->closed = tag == MV_TAG_END;
    }
}
