#include "mpi/leader.h"

#include <string.h>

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
    int busy;             /* followers that owe a report */
    mv_status status;
    mv_error *error;
} deal;

/* Returns the size of the message. */
static int pack_next_chunk(deal *d, int wanted, mv_chunk *message)
{
    const mv_batch *batch = d->batch;
    const mv_chunk chunk = *message = mv_schedule_take(&d->schedule, wanted);
    const int levels = mv_suite_level_count(&batch->task.suite);
    const int genomes = (chunk.first % levels + chunk.count + levels - 1) / levels;
    const size_t size =
        chunk.count && !batch->heat_count
            ? (size_t)genomes * mv_genome_size(batch->task.encoding, batch->task.rows)
            : 0;
    if (size > 0)
        memcpy(message + 1,
               mv_batch_genome(batch, chunk.first / levels % batch->genome_count).genes, size);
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
    d->schedule.next = d->schedule.end;
    for (int rank = 1; rank < d->cluster->size; rank++)
        dismiss(d, rank);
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
    if (report->status != MV_OK)
        call_off(d, report->status, (const char *)(report + 1));

    mv_chunk *chunk = cluster->chunks.bytes;
    const int size =
        pack_next_chunk(d, mv_schedule_share(&d->schedule, cluster->evaluator.threads), chunk);
    if (chunk->count > 0) {
        MPI_Send(chunk, size, MPI_BYTE, received.MPI_SOURCE, MV_TAG_CHUNK, cluster->comm);
    } else {
        dismiss(d, received.MPI_SOURCE);
        d->busy--;
    }
    if (report->status == MV_OK)
        file_outcomes(d, report->chunk, (const mv_behaviour *)(report + 1));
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
    if (mv_stop_is_requested(&d->cluster->evaluator.stop))
        call_off(d, MV_STOPPED, "stopped");
    return d->status != MV_OK;
}

static void scatter_opening_chunks(deal *d)
{
    mv_cluster *cluster = d->cluster;
    const size_t size = mv_header_chunk_size(&d->header);
    char *chunks = cluster->chunks.bytes;
    for (int rank = 1; rank < cluster->size; rank++) {
        mv_chunk *message = (mv_chunk *)(chunks + (size_t)rank * size);
        pack_next_chunk(d, d->header.largest_chunk, message);
        cluster->dismissed[rank] = message->count == 0;
        d->busy += message->count > 0;
    }
    MPI_Scatter(chunks, (int)size, MPI_BYTE, MPI_IN_PLACE, (int)size, MPI_BYTE, MV_LEADER,
                cluster->comm);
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
                    : mv_min(LARGEST_CHUNK, mv_min(genomes, d->batch->genome_count) *
                                                mv_suite_level_count(&task->suite)),
    };
    d->schedule.most = mv_schedule_share(&d->schedule, threads);
    d->header = (mv_batch_header){
        .timed = d->effort->timing != NULL,
        .with_behaviours = d->effort->behaviours != NULL,
        .with_picks = d->batch->picks != NULL,
        .task = *task,
        .genome_size = (int)mv_genome_size(task->encoding, task->rows),
        .seed_count = d->batch->seed_count,
        .genome_count = d->batch->genome_count,
        .heat_count = d->batch->heat_count,
        .largest_chunk = d->schedule.most,
        .most_outcomes = d->schedule.most * unit_size + mv_suite_level_count(&task->suite),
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
    if (!mv_cluster_share_header(cluster, &d.header, batch))
        return MV_NO_MEMORY(error);
    cluster->leading = true;
    scatter_opening_chunks(&d);
    play_own_chunks(&d);
    while (d.busy > 0)
        attend(&d);
    if (effort->timing)
        mv_cluster_pool_timing(cluster, effort->timing);
    cluster->leading = false;
    if (d.header.recipe_hash)
        cluster->recipe_hash = d.status == MV_OK ? d.header.recipe_hash : 0;
    return d.status;
}
