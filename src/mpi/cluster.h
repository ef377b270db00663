/* Ranks that play batches together. Rank 0 leads: it hands out chunks and plays too. */
#ifndef MV_MPI_CLUSTER_H
#define MV_MPI_CLUSTER_H

#include "marevo/mpi.h"
#include "mpi/patience.h"
#include "play/evaluator.h"
#include "play/player_pool.h"

enum { MV_LEADER = 0 };

typedef struct mv_buffer {
    void *bytes;
    size_t capacity;
} mv_buffer;

typedef struct mv_cluster {
    mv_evaluator evaluator; /* its self is this struct */
    MPI_Comm comm;
    int rank, size;
    bool leading;  /* a batch, at this moment */
    bool closed;   /* a follower has been told that no more will come */
    bool is_whole; /* and no team, so it owns the next two */
    mv_player_pool *players;
    MPI_Comm team_maker; /* making a team sends messages, which must not be taken for ours */
    mv_patience patience;
    mv_buffer orders; /* one on a follower; one for each rank on the leader */
    mv_buffer report;
    mv_buffer common;     /* what all ranks are sent at a meeting */
    uint64_t recipe_hash; /* of the encoding that was last made at run time, or 0 */
    const mv_encoding
        *made; /* on a follower, that encoding; NULL if `failure` kept it from being made */
    mv_error failure;
    uint64_t levels_hash;        /* of the list that the followers have, or 0 */
    const mv_level_list *levels; /* on a follower, that list */
    struct {
        size_t order, report, common;
    } room;           /* that all ranks are known to have */
    bool *is_at_work; /* for each rank, on the leader */
    int *roster;      /* room for all ranks, for the job pool */
    char *hosts;
    char library[MPI_MAX_LIBRARY_VERSION_STRING];
} mv_cluster;

#endif
