/* Waiting for other ranks, without holding a core that another process needs, and without hanging
 * on a rank that has frozen. */
#ifndef MV_MPI_WAIT_H
#define MV_MPI_WAIT_H

#include <mpi.h>

#include "parallel/evaluator.h"

enum { MV_SECONDS_BETWEEN_SIGNS_OF_LIFE = 5 };

typedef struct mv_waiter {
    const mv_evaluator *evaluator; /* on the root, for its stop and its warnings; else NULL */
    int ranks;
    int64_t *heard_at; /* on the root: when each rank last spoke, or 0 if nothing is due from it */
    int64_t checked_at, warned_at;
    int64_t votes;      /* of mv_all_agree(), which must outlast a wait that is given up */
    int64_t stopped_at; /* or 0 */
    bool gave_up; /* messages are under way that will never arrive, so MPI is of no more use */

    bool is_crowded; /* this thread is being kept from its core */
    int64_t judged_at, worked, napped;
} mv_waiter;

/* The root calls it often. It warns of silent ranks, and gives up some seconds after a stop. */
void mv_waiter_check(mv_waiter *waiter, int64_t waiting_since);
/* Between two looks at a message. It naps if the wait is long, or others need the core. */
void mv_waiter_pause(mv_waiter *waiter, int64_t since);

/* These return false if the root gave up. `meanwhile` may be NULL. */
bool mv_wait(mv_waiter *waiter, MPI_Request *request, MPI_Status *status,
             void (*meanwhile)(void *context), void *context);
bool mv_broadcast(mv_waiter *waiter, void *bytes, size_t size, MPI_Comm comm);
/* The root's numbers become the sums over all ranks. */
bool mv_reduce(mv_waiter *waiter, int64_t *numbers, int count, MPI_Comm comm);
/* Whether it is true on every rank. */
bool mv_all_agree(mv_waiter *waiter, bool is_true, MPI_Comm comm);

#endif
