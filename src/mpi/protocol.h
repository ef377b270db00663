/* What the ranks say to each other during a batch.
 *
 * The leader sends a follower an order, which is a chunk with all that it needs, and the follower
 * answers with a report. So most batches need no collective call, and a rank with no work hears
 * nothing. Only what is large and the same for all is broadcast, at a meeting: see mv_common.
 *
 * Messages are plain bytes, since all ranks run the same binary. */
#ifndef MV_MPI_PROTOCOL_H
#define MV_MPI_PROTOCOL_H

#include "mpi/cluster.h"

enum {
    MV_TAG_ORDER = 1,
    MV_TAG_CALL_OFF,
    MV_TAG_REPORT,
    MV_TAG_MEETING,
    MV_TAG_TIMING,
    MV_TAG_END
};

typedef struct mv_batch_header {

    bool timed, with_behaviours, with_picks;
    mv_task task;         /* its pointers are good on the leader only */
    uint64_t levels_hash; /* 0 if they are generated */
    mv_level_list_sizes level_sizes;
    int encoding; /* index in mv_encodings, if there is no recipe */
    uint64_t recipe_hash;
    int recipe_size; /* 0 unless it is new to the followers */
    int genome_size, genome_count, heat_count;
    int most_seeds, most_genomes, most_outcomes; /* of an order */
} mv_batch_header;

/* The parts of the broadcast, in order. Heats come with all genomes. */
typedef struct mv_common {
    mv_heat *heats;
    mv_gene *genes;
    char *recipe;
} mv_common;

/* Episodes are sent as an excerpt of the batch, whose seeds, picks and genomes follow. */
typedef struct mv_order {
    mv_batch_header header;
    mv_chunk chunk;
    int seed_count, genome_count, first_episode; /* of the excerpt */
} mv_order;

/* Returns the size of the message. */
size_t mv_order_pack(mv_order *order, const mv_batch_header *header, const mv_batch *batch,
                     mv_chunk chunk);
/* The order's work is the units of this batch from `first_episode` on. */
mv_batch mv_order_batch(const mv_cluster *cluster, mv_order *order);

/* Any behaviours, and then the outcomes, follow it if the status is MV_OK, and else an mv_error. */
typedef struct mv_report_message {
    mv_status status;
    mv_chunk chunk;
    int64_t steps_simulated, steps_skipped;
} mv_report_message;

size_t mv_header_order_size(const mv_batch_header *header);
size_t mv_header_report_size(const mv_batch_header *header);

void mv_cluster_tell_all(const mv_cluster *cluster, int tag, const void *bytes, int size);
bool mv_cluster_must_meet(const mv_cluster *cluster, const mv_batch_header *header);
/* Collective. Makes room for the batch's messages, and sends what all need of it. Only the leader
 * passes the batch. False on every rank if any has no memory. */
bool mv_cluster_meet(mv_cluster *cluster, const mv_batch_header *header, const mv_batch *batch);
/* Collective. Adds the followers' timings to the leader's. */
void mv_cluster_pool_timing(mv_cluster *cluster, mv_timing *timing);

#endif
