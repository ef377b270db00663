#include "cli/stop.h"

#include <signal.h>
#include <stddef.h>

#include "base/clock.h"

static volatile sig_atomic_t signalled;
static double started, time_allowed;

static void note_signal(int number)
{
    (void)number;
    signalled = 1;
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
