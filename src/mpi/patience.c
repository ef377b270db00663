#include "mpi/patience.h"

#include "base/clock.h"

enum { BETWEEN_JUDGEMENTS = 30000000, SHORTEST_NAP = 20000, LONGEST_NAP = 1000000 };

/* It is crowded if the thread was kept from its core for a quarter of the time that it wanted it.
 */
static bool is_crowded(mv_patience *p, int64_t now)
{
    if (now - p->judged_at < BETWEEN_JUDGEMENTS)
        return p->is_crowded;
    const int64_t worked = mv_clock_read(CLOCK_THREAD_CPUTIME_ID);
    const bool crowded =
        p->judged_at && 4 * (worked - p->worked) < 3 * (now - p->judged_at - p->napped);
    *p = (mv_patience){crowded, now, worked};
    return crowded;
}

void mv_patience_pause(mv_patience *patience, int64_t since)
{
    const int64_t now = mv_clock_nanoseconds(), waited = now - since;
    if (!is_crowded(patience, now) || waited < SHORTEST_NAP)
        return;
    const int64_t nap = waited / 8 < LONGEST_NAP ? SHORTEST_NAP + waited / 8 : LONGEST_NAP;
    nanosleep(&(struct timespec){.tv_nsec = nap}, NULL);
    patience->napped += nap;
}

void mv_patience_wait(mv_patience *patience, MPI_Request *request, MPI_Status *status)
{
    const int64_t since = mv_clock_nanoseconds();
    for (int done; is_crowded(patience, since);) {
        MPI_Test(request, &done, status);
        if (done)
            return;
        mv_patience_pause(patience, since);
    }
    MPI_Wait(request, status);
}
