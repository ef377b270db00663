#include "mpi/wait.h"

#include "base/clock.h"

/* In nanoseconds. */
enum { BETWEEN_JUDGEMENTS = 30000000, SHORTEST_NAP = 20000, LONGEST_NAP = 1000000 };
enum { LONG_WAIT = 50000000, SECOND = 1000000000 };
/* In seconds. */
enum { SILENCE_TO_REPORT = 20, BETWEEN_WARNINGS = 600, WAIT_AFTER_A_STOP = 10 };

/* SimGrid models the usual trees only for blocking collectives, and has no cores to share. */
#ifdef SMPI_H
enum { IS_SIMULATED = true };
#else
enum { IS_SIMULATED = false };
#endif

static bool have_passed(int64_t seconds, int64_t since, int64_t now)
{
    return since && now - since >= seconds * SECOND;
}

static void warn_of_silence(mv_waiter *w, int64_t waiting_since, int64_t now)
{
    int silent = 0, first = 0;
    bool expects_any = false;
    for (int rank = w->ranks - 1; rank > 0; rank--) {
        expects_any |= w->heard_at[rank] != 0;
        if (have_passed(SILENCE_TO_REPORT, w->heard_at[rank], now)) {
            silent++;
            first = rank;
        }
    }
    if (!silent && (expects_any || !have_passed(SILENCE_TO_REPORT, waiting_since, now)))
        return;
    mv_error warning, who = {"the other ranks"};
    if (silent)
        mv_error_set(&who, silent > 1 ? "rank %d and %d more" : "rank %d", first, silent - 1);
    mv_error_set(&warning, "no word from %s for %d s; if one is frozen, stop the job and resume it",
                 who.message, SILENCE_TO_REPORT);
    w->warned_at = now;
    w->evaluator->warn(w->evaluator->warn_context, warning.message);
}

void mv_waiter_check(mv_waiter *waiter, int64_t waiting_since)
{
    mv_waiter *w = waiter;
    const int64_t now = mv_clock_nanoseconds();
    if (!w->evaluator || now - w->checked_at < SECOND / 10)
        return;
    w->checked_at = now;
    if (!w->stopped_at && mv_stop_is_requested(&w->evaluator->stop))
        w->stopped_at = now;
    w->gave_up |= have_passed(WAIT_AFTER_A_STOP, w->stopped_at, now);
    if (w->evaluator->warn && (!w->warned_at || have_passed(BETWEEN_WARNINGS, w->warned_at, now)))
        warn_of_silence(w, waiting_since, now);
}

/* It is if the thread was kept from its core for a quarter of the time that it wanted it. */
static bool is_crowded(mv_waiter *w, int64_t now)
{
    if (now - w->judged_at < BETWEEN_JUDGEMENTS)
        return w->is_crowded;
    const int64_t worked = mv_clock_read(CLOCK_THREAD_CPUTIME_ID);
    w->is_crowded = w->judged_at && 4 * (worked - w->worked) < 3 * (now - w->judged_at - w->napped);
    w->judged_at = now;
    w->worked = worked;
    w->napped = 0;
    return w->is_crowded;
}

void mv_waiter_pause(mv_waiter *waiter, int64_t since)
{
    const int64_t now = mv_clock_nanoseconds(), waited = now - since;
    if (waited < (is_crowded(waiter, now) ? SHORTEST_NAP : LONG_WAIT))
        return;
    const int64_t nap = waited / 8 < LONGEST_NAP ? SHORTEST_NAP + waited / 8 : LONGEST_NAP;
    nanosleep(&(struct timespec){.tv_nsec = nap}, NULL);
    waiter->napped += mv_clock_nanoseconds() - now;
}

bool mv_wait(mv_waiter *waiter, MPI_Request *request, MPI_Status *status,
             void (*meanwhile)(void *context), void *context)
{
    if (IS_SIMULATED)
        return MPI_Wait(request, status) == MPI_SUCCESS;
    for (const int64_t since = mv_clock_nanoseconds(); !waiter->gave_up;) {
        int done;
        MPI_Test(request, &done, status);
        if (done)
            return true;
        if (meanwhile)
            meanwhile(context);
        mv_waiter_check(waiter, since);
        mv_waiter_pause(waiter, since);
    }
    return false;
}

bool mv_broadcast(mv_waiter *waiter, void *bytes, size_t size, MPI_Comm comm)
{
    if (IS_SIMULATED)
        return MPI_Bcast(bytes, (int)size, MPI_BYTE, 0, comm) == MPI_SUCCESS;
    MPI_Request request;
    MPI_Ibcast(bytes, (int)size, MPI_BYTE, 0, comm, &request);
    return mv_wait(waiter, &request, MPI_STATUS_IGNORE, NULL, NULL);
}

bool mv_reduce(mv_waiter *waiter, int64_t *numbers, int count, MPI_Comm comm)
{
    const void *own = waiter->evaluator ? MPI_IN_PLACE : numbers;
    void *sums = waiter->evaluator ? numbers : NULL;
    if (IS_SIMULATED)
        return MPI_Reduce(own, sums, count, MPI_INT64_T, MPI_SUM, 0, comm) == MPI_SUCCESS;
    MPI_Request request;
    MPI_Ireduce(own, sums, count, MPI_INT64_T, MPI_SUM, 0, comm, &request);
    return mv_wait(waiter, &request, MPI_STATUS_IGNORE, NULL, NULL);
}

bool mv_all_agree(mv_waiter *waiter, bool is_true, MPI_Comm comm)
{
    waiter->votes = !is_true;
    return mv_reduce(waiter, &waiter->votes, 1, comm) &&
           mv_broadcast(waiter, &waiter->votes, sizeof waiter->votes, comm) && waiter->votes == 0;
}
