#include "mpi/leader.h"

#include <string.h>

#include "base/clock.h"
#include "base/hash.h"
#include "base/util.h"
#include "genome/extension.h"
#include "genome/registry.h"
#include "mpi/protocol.h"

enum { LARGEST_CHUNK = 4096, LARGEST_CHUNK_BYTES = 1 << 20, STEPS_BETWEEN_ROUNDS = 512 };
enum { RANKS_ONE_CAN_SERVE = 128, FEWEST_CHUNKS = 6 };

/* One batch being dealt out. */
typedef struct deal {
    mv_cluster *cluster;
    const mv_batch *batch;
    mv_batch_header header;
    mv_outcome *outcomes;
    mv_effort *effort;
    mv_schedule schedule; /* which the leader's own threads take from too */
    int owed;             /* reports */
    mv_status status;
    mv_error *error;
} deal;

/* It must not block, as the follower may be playing, or sending its report. The bytes stay as they
 * are until it has answered. */
static void post(const mv_cluster *cluster, int rank, int tag, const void *bytes, size_t size)
{
    MPI_Request request;
    MPI_Isend(bytes, (int)size, MPI_BYTE, rank, tag, cluster->comm, &request);
    MPI_Request_free(&request);
} // NOLINT(clang-analyzer-optin.mpi.MPI-Checker): a freed request needs no wait

static void send_order(deal *d, int rank, int wanted)
{
    const mv_chunk chunk = mv_schedule_take(&d->schedule, wanted);
    if (chunk.count == 0)
        return;
    const mv_cluster *cluster = d->cluster;
    mv_order *order =
        (mv_order *)((char *)cluster->orders.bytes + (size_t)rank * cluster->room.order);
    post(cluster, rank, MV_TAG_ORDER, order, mv_order_pack(order, &d->header, d->batch, chunk));
    cluster->is_at_work[rank] = true;
    d->owed++;
}

/* Only the first failure is reported. */
static void call_off(deal *d, mv_status status, const char *message)
{
    if (d->status != MV_OK)
        return;
    d->status = status;
    mv_error_set(d->error, "%s", message);
    d->schedule.next = d->schedule.end;
    for (int rank = 1; rank < d->cluster->size; rank++)
        if (d->cluster->is_at_work[rank])
            post(d->cluster, rank, MV_TAG_CALL_OFF, NULL, 0);
}

static void file_outcomes(const deal *d, mv_chunk chunk, const mv_behaviour *behaviours)
{
    const mv_heat *heats = d->batch->heat_count > 0 ? d->batch->heats + chunk.first : NULL;
    const int count = heats ? heats[chunk.count - 1].first_outcome + heats[chunk.count - 1].count -
                                  heats->first_outcome
                            : chunk.count;
    const mv_outcome *outcomes =
        (const mv_outcome *)(behaviours + (d->effort->behaviours ? count : 0));
    for (int i = 0; i < count; i++) {
        const size_t index = heats ? (size_t)heats->first_outcome + (size_t)i
                                   : mv_batch_outcome_index(d->batch, chunk.first + i);
        d->outcomes[index] = outcomes[i];
        if (d->effort->behaviours)
            d->effort->behaviours[index] = behaviours[i];
    }
}

static void answer_report(deal *d)
{
    mv_cluster *cluster = d->cluster;
    mv_report_message *report = cluster->report.bytes;
    MPI_Status received;
    MPI_Recv(report, (int)mv_header_report_size(&d->header), MPI_BYTE, MPI_ANY_SOURCE,
             MV_TAG_REPORT, cluster->comm, &received);
    cluster->is_at_work[received.MPI_SOURCE] = false;
    d->owed--;
    if (report->status != MV_OK)
        call_off(d, report->status, (const char *)(report + 1));
    send_order(d, received.MPI_SOURCE, mv_schedule_share(&d->schedule, cluster->evaluator.threads));
    if (report->status == MV_OK)
        file_outcomes(d, report->chunk, (const mv_behaviour *)(report + 1));
    d->effort->steps_simulated += report->steps_simulated;
    d->effort->steps_skipped += report->steps_skipped;
}

/* The leader does this between its own steps. Returns whether the batch is off. */
static bool attend(void *context)
{
    deal *d = context;
    for (int waiting = true; waiting && d->owed > 0;) {
        MPI_Iprobe(MPI_ANY_SOURCE, MV_TAG_REPORT, d->cluster->comm, &waiting, MPI_STATUS_IGNORE);
        if (waiting)
            answer_report(d);
    }
    if (mv_stop_is_requested(&d->cluster->evaluator.stop))
        call_off(d, MV_STOPPED, "stopped");
    return d->status != MV_OK;
}

static void send_opening_orders(deal *d)
{
    for (int rank = 1; rank < d->cluster->size; rank++)
        send_order(d, rank, d->schedule.most);
}

static void await_reports(deal *d)
{
    for (int64_t since = mv_clock_nanoseconds(); d->owed > 0;) {
        const int owed = d->owed;
        attend(d);
        if (d->owed < owed)
            since = mv_clock_nanoseconds();
        else
            mv_patience_pause(&d->cluster->patience, since);
    }
}

static void play_own_chunks(deal *d)
{
    const mv_watch watch = {attend, d, mv_max(8, STEPS_BETWEEN_ROUNDS / d->cluster->size)};
    mv_error error;
    const mv_status status = mv_player_pool_play(d->cluster->players, &d->schedule, &watch,
                                                 d->outcomes, d->effort, &error);
    if (status != MV_OK)
        call_off(d, status, error.message);
}

static int largest_heat(const mv_batch *batch)
{
    int largest = 1;
    for (int i = 0; i < batch->heat_count; i++)
        largest = mv_max(largest, batch->heats[i].count);
    return largest;
}

static void name_encoding(deal *d)
{
    const mv_encoding *encoding = d->batch->task.encoding;
    const mv_extension *extension = encoding->extension;
    if (extension) {
        d->header.recipe_hash = mv_hash_bytes(0, extension->recipe, extension->recipe_size) | 1;
        if (d->header.recipe_hash != d->cluster->recipe_hash)
            d->header.recipe_size = (int)extension->recipe_size;
        return;
    }
    /* By name, since libmarevo_mpi has its own copy of the encodings. */
    while (strcmp(mv_encodings[d->header.encoding]->name, encoding->name) != 0)
        d->header.encoding++;
}

static void plan_chunks(deal *d)
{
    const mv_task *task = &d->batch->task;
    const int ranks = d->cluster->size, threads = d->cluster->evaluator.threads;
    const int units = mv_batch_unit_count(d->batch), unit_size = largest_heat(d->batch);
    const int genomes = LARGEST_CHUNK_BYTES / (int)(mv_genome_size(task->encoding, task->rows) + 1);
    d->schedule = (mv_schedule){
        d->batch,
        0,
        units,
        ranks * threads,
        /* Hundreds of ranks would play single episodes faster than the leader can answer. */
        .least = mv_min(ranks / RANKS_ONE_CAN_SERVE, units / ranks / FEWEST_CHUNKS),
        .most = d->batch->heat_count > 0
                    ? mv_max(1, LARGEST_CHUNK_BYTES / (int)sizeof(mv_outcome) / unit_size)
                    : mv_min(LARGEST_CHUNK, genomes),
    };
    d->schedule.most = mv_schedule_share(&d->schedule, threads);
    const int most = d->schedule.most,
              to_a_seed = d->batch->genome_count * mv_suite_level_count(&task->suite);
    d->header = (mv_batch_header){
        .timed = d->effort->timing != NULL,
        .with_behaviours = d->effort->behaviours != NULL,
        .with_picks = d->batch->picks != NULL,
        .task = *task,
        .genome_size = (int)mv_genome_size(task->encoding, task->rows),

        .genome_count = d->batch->genome_count,
        .heat_count = d->batch->heat_count,
        .most_seeds = d->batch->heat_count > 0 ? 0 : most / to_a_seed + 2,
        .most_genomes = d->batch->heat_count > 0 ? 0 : mv_min(most, d->batch->genome_count),
        .most_outcomes = most * unit_size,
    };
    if (task->levels) {
        d->header.levels_hash = task->levels->hash;
        d->header.level_sizes = task->levels->sizes;
    }
    name_encoding(d);
}

mv_status mv_cluster_lead(void *self, const mv_batch *batch, mv_outcome *outcomes,
                          mv_effort *effort, mv_error *error)
{
    mv_cluster *cluster = self;
    if (cluster->rank != MV_LEADER)
        return MV_REFUSE(error, "only rank 0 gives an evaluator work; the others serve it");
    if (cluster->leading)
        return MV_REFUSE(error, "the evaluator is at work, so its callback cannot give it more");
    deal d = {cluster, batch, .outcomes = outcomes, .effort = effort, .error = error};
    plan_chunks(&d);
    if (mv_cluster_must_meet(cluster, &d.header)) {
        mv_cluster_tell_all(cluster, MV_TAG_MEETING, &d.header, sizeof d.header);
        if (!mv_cluster_meet(cluster, &d.header, batch))
            return MV_NO_MEMORY(error);
    }
    cluster->leading = true;
    send_opening_orders(&d);
    play_own_chunks(&d);
    await_reports(&d);
    if (effort->timing) {
        mv_cluster_tell_all(cluster, MV_TAG_TIMING, NULL, 0);
        mv_cluster_pool_timing(cluster, effort->timing);
    }
    cluster->leading = false;
    if (d.header.recipe_hash)
        cluster->recipe_hash = d.status == MV_OK ? d.header.recipe_hash : 0;
    return d.status;
}
