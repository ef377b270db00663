/* What the ranks say to each other during a batch.
 *
 * The leader broadcasts the header and what all need (see mv_common), and scatters an opening chunk
 * to each rank. A follower answers each chunk with a report, and gets another chunk or its
 * dismissal.
 *
 * Messages are plain bytes, since all ranks run the same binary. */
#ifndef MV_MPI_PROTOCOL_H
#define MV_MPI_PROTOCOL_H

#include "mpi/cluster.h"

enum { MV_TAG_CHUNK = 1, MV_TAG_DISMISSAL, MV_TAG_REPORT };

typedef struct mv_batch_header {
    bool closing; /* no batch, and no more to come */
    bool timed, with_behaviours, with_picks;
    mv_task task;         /* its pointers are good on the leader only */
    uint64_t levels_hash; /* 0 if they are generated */
    mv_level_list_sizes level_sizes;
    int encoding; /* index in mv_encodings, if there is no recipe */
    uint64_t recipe_hash;
    int recipe_size; /* 0 unless it is new to the followers */
    int genome_size, seed_count, genome_count, heat_count;
    int largest_chunk; /* in episodes or heats */
    int most_outcomes; /* of a chunk */
} mv_batch_header;

/* The parts of the broadcast, in order. Heats come with all genomes; a batch of seeds with none. */
typedef struct mv_common {
    int32_t *seeds;
    mv_pick *picks;
    mv_heat *heats;
    mv_gene *genes;
    char *recipe;
} mv_common;

mv_common mv_common_of(const mv_cluster *cluster, const mv_batch_header *header);

/* A chunk's message is its mv_chunk, and then the genomes that it needs and was not sent. */

/* Any behaviours, and then the outcomes, follow it if the status is MV_OK, and else an mv_error. */
typedef struct mv_report_message {
    mv_status status;
    mv_chunk chunk;
    int64_t steps_simulated, steps_skipped;
} mv_report_message;

size_t mv_header_chunk_size(const mv_batch_header *header);
size_t mv_header_report_size(const mv_batch_header *header);

/* Collective. Sends the leader's header to all and, unless it closes, makes room for its messages.
 * Then sends what all need of the batch, which only the leader passes. False on every rank if any
 * has no memory. */
bool mv_cluster_share_header(mv_cluster *cluster, mv_batch_header *header, const mv_batch *batch);
/* Collective. Adds the followers' timings to the leader's. */
void mv_cluster_pool_timing(mv_cluster *cluster, mv_timing *timing);

#endif
