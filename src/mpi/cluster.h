/* Ranks that run maps together. Rank 0 is the root, and the others are workers.
 *
 * The root broadcasts a message that describes the map, and then its inputs. Every rank works out
 * its first block from that. A worker sends each block's results to the root, and gets its next
 * block in reply, until that is empty. Then the sums are reduced. */
#ifndef MV_MPI_CLUSTER_H
#define MV_MPI_CLUSTER_H

#include "marevo/mpi.h"
#include "mpi/wait.h"
#include "parallel/evaluator.h"

/* SimGrid takes minutes to copy a communicator of 1,024 ranks, and a simulated run shares none. */
#ifdef SMPI_H
#define MPI_Comm_dup(comm, copy) (*(copy) = (comm))
#define MPI_Comm_free(comm) (void)(comm)
#endif

enum { MV_ROOT = 0 };
enum { MV_TAG_RESULTS, MV_TAG_FAILURE, MV_TAG_ALIVE, MV_TAG_BLOCK, MV_TAG_CANCEL, MV_MAP_TAGS };

/* The buffers of a rank: one for each input, and these. */
enum { MV_RESULTS = MV_MAP_INPUTS, MV_SUMS, MV_BUFFERS };

typedef struct mv_message {
    enum { MV_RUN_MAP, MV_RUN_JOBS, MV_DISMISS, MV_END } kind;
    int function;
    mv_map map; /* of which the pointers mean nothing to a worker */
} mv_message;

typedef struct mv_cluster mv_cluster;

/* The root's and the workers' side of running jobs, whose teams are clusters in their turn. */
typedef struct mv_job_sides {
    mv_status (*run)(void *cluster, const mv_jobs *jobs, mv_error *error);
    void (*serve)(mv_cluster *cluster);
} mv_job_sides;

struct mv_cluster {
    mv_evaluator *evaluator;
    MPI_Comm comm;
    MPI_Comm for_teams; /* making a team sends messages, which must not be taken for ours */
    int rank, size;
    bool has_ended;
    mv_waiter waiter;
    mv_message message;
    mv_buffer buffers[MV_BUFFERS];
    size_t room[MV_BUFFERS];        /* that all ranks are known to have */
    uint64_t hashes[MV_MAP_INPUTS]; /* of the inputs that the workers hold */
    mv_block *blocks;               /* on the root: the one that each rank is running */
    mv_cluster_operations operations;
    mv_job_sides jobs;
    char *hosts;
    char library[MPI_MAX_LIBRARY_VERSION_STRING];
};

/* Collective. Makes the evaluator one of the communicator, which it takes over. False on every rank
 * if any has no evaluator or no memory. */
bool mv_cluster_join(mv_evaluator *evaluator, MPI_Comm comm, mv_job_sides jobs);
/* Collective. On the workers, it serves until the root calls it too. */
void mv_cluster_free(void *cluster);

/* On the root. It sends `cluster->message`, whose kind it sets. False if it gave up. */
bool mv_cluster_announce(mv_cluster *cluster, int kind);
/* On a worker. Returns at the root's MV_DISMISS or MV_END. */
void mv_cluster_serve(mv_cluster *cluster);

/* The two sides of a map. */
mv_status mv_cluster_run_map(void *cluster, const mv_map *map, int function, mv_error *error);
void mv_cluster_serve_map(mv_cluster *cluster);

/* Does not wait, so the bytes must stay as they are until the receiver has them. */
void mv_cluster_post(const mv_cluster *cluster, int rank, int tag, const void *bytes, size_t size);

#endif
