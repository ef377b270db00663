#include "cli/stop.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

#include "base/clock.h"
#include "cli/job.h"

static atomic_bool signalled;
static _Atomic double started, time_allowed;

static void note_signal(int number)
{
    (void)number;
    signalled = true;
}

void stop_listen(void)
{
    /* The handler stays: launchers send TERM twice. */
    const struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGUSR1, &action, NULL);
    /* A run is not to end because nobody reads its progress any more. */
    signal(SIGPIPE, SIG_IGN);
    started = mv_clock_seconds();
}

void stop_after(double seconds)
{
    time_allowed = seconds;
}

bool stop_requested(void *context)
{
    (void)context;
    return signalled || (time_allowed > 0 && mv_clock_seconds() - started >= time_allowed);
}

static void *end_if_stuck(void *unused)
{
    enum { SECONDS_TO_STOP = 22 };
    while (!stop_requested(unused))
        sleep(1);
    sleep(SECONDS_TO_STOP);
    dprintf(STDERR_FILENO, "marevo: stopped, and some ranks do not answer; a resume goes on\n");
    job_report(EXIT_RESUMABLE);
    _exit(EXIT_RESUMABLE);
}

void stop_by_force_if_stuck(void)
{
    pthread_t thread;
    if (pthread_create(&thread, NULL, end_if_stuck, NULL) == 0)
        pthread_detach(thread);
}

double seconds_now(void)
{
    return mv_clock_seconds();
}
