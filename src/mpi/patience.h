/* Waiting for a message. MPI spins, which is quickest on a core of one's own. But on a crowded
 * machine that uses up the rank's turn, and keeps the awaited rank from the core. */
#ifndef MV_MPI_PATIENCE_H
#define MV_MPI_PATIENCE_H

#include <mpi.h>
#include <stdbool.h>
#include <stdint.h>

/* Starts as {0}. Times are in nanoseconds. */
typedef struct mv_patience {
    bool is_crowded;
    int64_t judged_at, worked; /* the clock, and this thread's processor time */
    int64_t napped;            /* since then */
} mv_patience;

/* For a loop that polls, and began to at `since`. Naps, if the machine is crowded. */
void mv_patience_pause(mv_patience *patience, int64_t since);
void mv_patience_wait(mv_patience *patience, MPI_Request *request, MPI_Status *status);

#endif
