#include <string.h>

#include "base/util.h"
#include "cluster/protocol.h"

enum { LARGEST_PARCEL = 4096, LARGEST_PARCEL_BYTES = 1 << 20, STEPS_BETWEEN_ROUNDS = 512 };
enum { RANKS_ONE_CAN_SERVE = 128, FEWEST_PARCELS = 6 };

/* One batch being dealt out. */
typedef struct deal {
    mv_cluster *cluster;
    const mv_batch *batch;
    mv_order order;
    mv_outcome *outcomes;
    mv_effort *effort;
    int levels, episodes;
    int dealt;
    int busy; /* followers that owe a report */
    mv_status status;
    mv_error *error;
} deal;

/* Half of a fair share of what is left: few messages early on, and no long wait at the end. But
 * hundreds of ranks would play single episodes faster than the leader can answer, so their parcels
 * stop shrinking sooner. */
static int parcel_size(int episodes, int dealt, int ranks)
{
    const int least = mv_min(ranks / RANKS_ONE_CAN_SERVE, episodes / ranks / FEWEST_PARCELS);
    return mv_max(least, (episodes - dealt + 2 * ranks - 1) / (2 * ranks));
}

/* A parcel stays within one seed, and is empty when all is dealt. */
static mv_parcel next_parcel(deal *d, int wanted)
{
    const mv_batch *batch = d->batch;
    if (d->dealt == d->episodes)
        return (mv_parcel){0};
    const int per_seed = batch->genome_count * d->levels, within_seed = d->dealt % per_seed;
    const size_t genome_size = mv_genome_size(batch->task.kind, batch->task.rows);
    const mv_parcel parcel = {
        .level_seed = batch->seeds[d->dealt / per_seed],
        .first_level = within_seed % d->levels,
        .episode_count = mv_min(mv_min(wanted, d->order.largest_parcel), per_seed - within_seed),
        .genes =
            genome_size ? batch->genes + (size_t)(within_seed / d->levels) * genome_size : NULL,
    };
    d->dealt += parcel.episode_count;
    return parcel;
}

/* Returns the size of the message. */
static int pack_next_parcel(deal *d, int wanted, mv_parcel_message *message)
{
    const int first = d->dealt;
    const mv_parcel parcel = next_parcel(d, wanted);
    *message = (mv_parcel_message){first, parcel.episode_count};
    const int genomes = (parcel.first_level + parcel.episode_count + d->levels - 1) / d->levels;
    const size_t size = (size_t)genomes * mv_genome_size(d->batch->task.kind, d->batch->task.rows);
    if (parcel.genes)
        memcpy(message + 1, parcel.genes, size);
    return (int)(sizeof *message + size);
}

static void dismiss(deal *d, int rank)
{
    if (d->cluster->dismissed[rank])
        return;
    d->cluster->dismissed[rank] = true;
    /* It must not block, as the follower may be sending its report at this moment. */
    MPI_Request request;
    MPI_Isend(NULL, 0, MPI_BYTE, rank, MV_TAG_DISMISSAL, d->cluster->comm, &request);
    MPI_Request_free(&request);
} // NOLINT(clang-analyzer-optin.mpi.MPI-Checker): a freed request needs no wait

/* Only the first failure is reported. */
static void call_off(deal *d, mv_status status, const char *message)
{
    if (d->status != MV_OK)
        return;
    d->status = status;
    mv_error_set(d->error, "%s", message);
    d->dealt = d->episodes;
    for (int rank = 1; rank < d->cluster->size; rank++)
        dismiss(d, rank);
}

static void answer_report(deal *d)
{
    mv_cluster *cluster = d->cluster;
    mv_report_message *report = cluster->report.bytes;
    MPI_Status received;
    MPI_Recv(report, (int)mv_order_report_size(&d->order), MPI_BYTE, MPI_ANY_SOURCE, MV_TAG_REPORT,
             cluster->comm, &received);
    if (report->status != MV_OK)
        call_off(d, report->status, (const char *)(report + 1));

    if (d->dealt < d->episodes) {
        const int size = pack_next_parcel(d, parcel_size(d->episodes, d->dealt, cluster->size),
                                          cluster->parcels.bytes);
        MPI_Send(cluster->parcels.bytes, size, MPI_BYTE, received.MPI_SOURCE, MV_TAG_PARCEL,
                 cluster->comm);
    } else {
        dismiss(d, received.MPI_SOURCE);
        d->busy--;
    }
    if (report->status == MV_OK)
        memcpy(d->outcomes + report->first_episode, report + 1,
               (size_t)report->episode_count * sizeof(mv_outcome));
    d->effort->steps_simulated += report->steps_simulated;
    d->effort->steps_skipped += report->steps_skipped;
}

/* The leader does this between its own steps. Returns whether the batch is off. */
static bool attend(void *context)
{
    deal *d = context;
    for (int waiting = true; waiting && d->busy > 0;) {
        MPI_Iprobe(MPI_ANY_SOURCE, MV_TAG_REPORT, d->cluster->comm, &waiting, MPI_STATUS_IGNORE);
        if (waiting)
            answer_report(d);
    }
    if (d->cluster->stop_requested())
        call_off(d, MV_STOPPED, "stopped");
    return d->status != MV_OK;
}

static void scatter_opening_parcels(deal *d)
{
    mv_cluster *cluster = d->cluster;
    const size_t size = mv_order_parcel_size(&d->order);
    char *parcels = cluster->parcels.bytes;
    for (int rank = 1; rank < cluster->size; rank++) {
        mv_parcel_message *message = (mv_parcel_message *)(parcels + (size_t)rank * size);
        pack_next_parcel(d, d->order.largest_parcel, message);
        cluster->dismissed[rank] = message->episode_count == 0;
        d->busy += message->episode_count > 0;
    }
    MPI_Scatter(parcels, (int)size, MPI_BYTE, MPI_IN_PLACE, (int)size, MPI_BYTE, MV_LEADER,
                cluster->comm);
}

static void play_own_parcels(deal *d)
{
    const int ranks = d->cluster->size;
    mv_watch watch = {attend, d, mv_max(8, STEPS_BETWEEN_ROUNDS / ranks), 0};
    while (d->dealt < d->episodes) {
        mv_outcome *outcomes = d->outcomes + d->dealt;
        const mv_parcel parcel = next_parcel(d, parcel_size(d->episodes, d->dealt, ranks));
        mv_error error;
        const mv_status status = mv_player_play(&d->cluster->player, &d->batch->task, &parcel,
                                                &watch, outcomes, d->effort, &error);
        if (status != MV_OK)
            call_off(d, status, error.message);
    }
}

static mv_order order_for(const mv_batch *batch, bool timed, int ranks)
{
    const mv_task *task = &batch->task;
    const int levels = mv_suite_level_count(&task->suite);
    const int genomes = LARGEST_PARCEL_BYTES / (int)(mv_genome_size(task->kind, task->rows) + 1);
    const int largest = mv_min(LARGEST_PARCEL, mv_min(genomes, batch->genome_count) * levels);
    mv_order order = {
        .timed = timed,
        .task = *task,
        .seed_count = batch->seed_count,
        .genome_count = batch->genome_count,
        .largest_parcel = mv_min(largest, parcel_size(mv_batch_episode_count(batch), 0, ranks)),
    };
    while (mv_agent_kinds[order.kind] != task->kind)
        order.kind++;
    return order;
}

static mv_status play(void *self, const mv_batch *batch, mv_outcome *outcomes, mv_effort *effort,
                      mv_error *error)
{
    mv_cluster *cluster = self;
    deal d = {
        .cluster = cluster,
        .batch = batch,
        .order = order_for(batch, effort->timing != NULL, cluster->size),
        .outcomes = outcomes,
        .effort = effort,
        .levels = mv_suite_level_count(&batch->task.suite),
        .episodes = mv_batch_episode_count(batch),
        .error = error,
    };
    if (!mv_cluster_share_order(cluster, &d.order, batch->seeds))
        return MV_NO_MEMORY(error);
    scatter_opening_parcels(&d);
    play_own_parcels(&d);
    while (d.busy > 0)
        attend(&d);
    if (effort->timing)
        mv_cluster_pool_timing(cluster, effort->timing);
    return d.status;
}

mv_evaluator mv_cluster_evaluator(mv_cluster *cluster)
{
    return (mv_evaluator){play, cluster};
}
