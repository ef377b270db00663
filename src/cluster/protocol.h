/* What the ranks say to each other during a batch.
 *
 * The leader broadcasts the order and the seeds, and scatters an opening parcel to each rank. A
 * follower answers each parcel with a report, and gets another parcel or its dismissal. Episodes
 * differ in cost many times over, so parcels shrink as the work runs out, and all ranks end
 * together.
 *
 * Messages are plain bytes, since all ranks run the same binary. */
#ifndef MV_CLUSTER_PROTOCOL_H
#define MV_CLUSTER_PROTOCOL_H

#include <mpi.h>

#include "cluster/cluster.h"
#include "evolve/player.h"

enum { MV_LEADER = 0 };
enum { MV_TAG_PARCEL = 1, MV_TAG_DISMISSAL, MV_TAG_REPORT };

typedef struct mv_order {
    bool closing; /* no batch, and no more to come */
    bool timed;
    mv_task task; /* its kind is a pointer, and good on the leader only */
    int kind;     /* index in mv_agent_kinds */
    int seed_count, genome_count;
    int largest_parcel; /* in episodes */
} mv_order;

/* The genomes that it needs follow it. */
typedef struct mv_parcel_message {
    int first_episode, episode_count;
} mv_parcel_message;

/* The outcomes follow it if the status is MV_OK, and else an mv_error. */
typedef struct mv_report_message {
    mv_status status;
    int first_episode, episode_count;
    int64_t steps_simulated, steps_skipped;
} mv_report_message;

typedef struct mv_buffer {
    void *bytes;
    size_t capacity;
} mv_buffer;

struct mv_cluster {
    MPI_Comm comm;
    int rank, size;
    bool owns_mpi;
    mv_stop_request *stop_requested;
    mv_player player;
    mv_buffer parcels; /* one on a follower; one for each rank on the leader */
    mv_buffer report, seeds;
    size_t parcel_capacity; /* for one rank */
    bool *dismissed;        /* for each rank, on the leader */
    char *hosts;
    char library[MPI_MAX_LIBRARY_VERSION_STRING];
};

size_t mv_order_parcel_size(const mv_order *order);
size_t mv_order_report_size(const mv_order *order);

/* Collective. Sends the leader's order to all and, unless it closes, makes room for its messages.
 * Then sends the seeds, which only the leader passes. False on every rank if any has no memory. */
bool mv_cluster_share_order(mv_cluster *cluster, mv_order *order, const int32_t *seeds);
/* Collective. Adds the followers' timings to the leader's. */
void mv_cluster_pool_timing(mv_cluster *cluster, mv_timing *timing);

#endif
