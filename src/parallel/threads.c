#include "parallel/threads.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"

/* Waking a sleeping thread can take as long as the gap between two generations, so a thread stays
 * awake for this long. It yields meanwhile, in case there are more threads than cores. */
enum { ALERT_NANOSECONDS = 400000, NAP_NANOSECONDS = 1000000 };

typedef struct member {
    mv_threads *pool;
    pthread_t id;
} member;

struct mv_threads {
    int count;
    pid_t process;
    pthread_mutex_t mutex;
    pthread_cond_t began, ended;
    atomic_uint rounds_begun, rounds_ended;
    atomic_int working;
    mv_thread_work *work; /* NULL tells the threads to end */
    void *context;
    member members[];
};

static bool comes_soon(const atomic_uint *counter, unsigned value)
{
    const int64_t deadline = mv_clock_nanoseconds() + ALERT_NANOSECONDS;
    while (*counter != value && mv_clock_nanoseconds() < deadline)
        sched_yield();
    return *counter == value;
}

static void announce(mv_threads *t, atomic_uint *counter, pthread_cond_t *event)
{
    pthread_mutex_lock(&t->mutex);
    ++*counter;
    pthread_cond_broadcast(event);
    pthread_mutex_unlock(&t->mutex);
}

static void *take_part(void *argument)
{
    const member *self = argument;
    mv_threads *t = self->pool;
    for (unsigned round = 1;; round++) {
        if (!comes_soon(&t->rounds_begun, round)) {
            pthread_mutex_lock(&t->mutex);
            while (t->rounds_begun != round)
                pthread_cond_wait(&t->began, &t->mutex);
            pthread_mutex_unlock(&t->mutex);
        }
        if (!t->work)
            return NULL;
        t->work(t->context, (int)(self - t->members));
        if (--t->working == 0)
            announce(t, &t->rounds_ended, &t->ended);
    }
}

/* Returns 0, or the error number. */
static int start_members(mv_threads *t, int count)
{
    /* Signals are for the host program's own threads. */
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int fault = 0;
    while (fault == 0 && t->count < count) {
        member *next = &t->members[t->count];
        next->pool = t;
        fault = pthread_create(&next->id, NULL, take_part, next);
        t->count += fault == 0;
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return fault;
}

mv_status mv_threads_new(int count, mv_threads **threads, mv_error *error)
{
    mv_threads *t = *threads = calloc(1, sizeof *t + (size_t)count * sizeof(member));
    if (!t)
        return MV_NO_MEMORY(error);
    t->count = 1;
    t->process = getpid();
    pthread_condattr_t steady;
    pthread_condattr_init(&steady);
    pthread_condattr_setclock(&steady, CLOCK_MONOTONIC);
    pthread_mutex_init(&t->mutex, NULL);
    pthread_cond_init(&t->began, NULL);
    pthread_cond_init(&t->ended, &steady);
    pthread_condattr_destroy(&steady);

    const int fault = start_members(t, count);
    if (fault == 0)
        return MV_OK;
    mv_threads_free(t);
    *threads = NULL;
    return MV_FAIL(error, "cannot start %d threads: %s", count, strerror(fault));
}

void mv_threads_free(mv_threads *threads)
{
    if (threads && threads->process == getpid()) {
        threads->work = NULL;
        announce(threads, &threads->rounds_begun, &threads->began);
        for (int i = 1; i < threads->count; i++)
            pthread_join(threads->members[i].id, NULL);
        pthread_cond_destroy(&threads->began);
        pthread_cond_destroy(&threads->ended);
        pthread_mutex_destroy(&threads->mutex);
    }
    free(threads);
}

static bool ends_within_a_nap(mv_threads *t)
{
    const int64_t until = mv_clock_nanoseconds() + NAP_NANOSECONDS;
    pthread_mutex_lock(&t->mutex);
    if (t->rounds_ended != t->rounds_begun)
        pthread_cond_timedwait(&t->ended, &t->mutex,
                               &(struct timespec){until / 1000000000, until % 1000000000});
    pthread_mutex_unlock(&t->mutex);
    return t->rounds_ended == t->rounds_begun;
}

mv_status mv_threads_run(mv_threads *threads, mv_thread_work *work,
                         void (*meanwhile)(void *context), void *context, mv_error *error)
{
    if (threads->count == 1) {
        work(context, 0);
        return MV_OK;
    }
    if (threads->process != getpid())
        return MV_REFUSE(error,
                         "threads do not survive fork(); make a new evaluator or env in the child");
    threads->work = work;
    threads->context = context;
    threads->working = threads->count - 1;
    announce(threads, &threads->rounds_begun, &threads->began);
    work(context, 0);
    if (!comes_soon(&threads->rounds_ended, threads->rounds_begun))
        while (!ends_within_a_nap(threads))
            if (meanwhile)
                meanwhile(context);
    return MV_OK;
}
