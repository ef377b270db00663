#include <string.h>

#include "cluster/protocol.h"

enum { STEPS_BETWEEN_CHECKS = 2048 };

/* A dismissal that comes while a parcel is being played calls the parcel off. */
static bool should_stop(void *context)
{
    const mv_cluster *cluster = context;
    int called_off;
    MPI_Iprobe(MV_LEADER, MV_TAG_DISMISSAL, cluster->comm, &called_off, MPI_STATUS_IGNORE);
    return called_off || cluster->stop_requested();
}

static void play_and_report(mv_cluster *cluster, const mv_order *order, mv_watch *watch,
                            mv_timing *timing)
{
    const mv_parcel_message *message = cluster->parcels.bytes;
    mv_report_message *report = cluster->report.bytes;
    const int32_t *seeds = cluster->seeds.bytes;
    const int levels = mv_suite_level_count(&order->task.suite);
    const mv_parcel parcel = {seeds[message->first_episode / (order->genome_count * levels)],
                              message->first_episode % levels, message->episode_count,
                              (const mv_gene *)(message + 1)};
    mv_effort effort = {.timing = timing};
    mv_error error;
    const mv_status status = mv_player_play(&cluster->player, &order->task, &parcel, watch,
                                            (mv_outcome *)(report + 1), &effort, &error);
    *report = (mv_report_message){status, message->first_episode, message->episode_count,
                                  effort.steps_simulated, effort.steps_skipped};
    size_t size = (size_t)parcel.episode_count * sizeof(mv_outcome);
    if (status != MV_OK) {
        size = strlen(error.message) + 1;
        memcpy(report + 1, error.message, size);
    }
    MPI_Send(report, (int)(sizeof *report + size), MPI_BYTE, MV_LEADER, MV_TAG_REPORT,
             cluster->comm);
}

static void take_part(mv_cluster *cluster, const mv_order *order, mv_timing *timing)
{
    const int size = (int)mv_order_parcel_size(order);
    mv_parcel_message *message = cluster->parcels.bytes;
    MPI_Scatter(NULL, size, MPI_BYTE, message, size, MPI_BYTE, MV_LEADER, cluster->comm);
    if (message->episode_count == 0)
        return;
    mv_watch watch = {should_stop, cluster, STEPS_BETWEEN_CHECKS, 0};
    MPI_Status received;
    do {
        play_and_report(cluster, order, &watch, timing);
        MPI_Recv(message, size, MPI_BYTE, MV_LEADER, MPI_ANY_TAG, cluster->comm, &received);
    } while (received.MPI_TAG == MV_TAG_PARCEL);
}

void mv_cluster_follow(mv_cluster *cluster)
{
    for (;;) {
        mv_order order;
        if (!mv_cluster_share_order(cluster, &order, NULL))
            continue;
        if (order.closing)
            return;
        if (order.timed) {
            mv_timing timing = {0};
            take_part(cluster, &order, &timing);
            mv_cluster_pool_timing(cluster, &timing);
        } else {
            take_part(cluster, &order, NULL);
        }
    }
}
