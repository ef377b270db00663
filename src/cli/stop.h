/* Requests to stop early: a signal, or the end of the time allowed. */
#ifndef CLI_STOP_H
#define CLI_STOP_H

#include <stdbool.h>

enum { EXIT_BAD_INPUT = 2, EXIT_RESUMABLE = 75 };

/* TERM, INT and USR1 become requests, and the clock for stop_after() starts. */
void stop_listen(void);
/* 0 is no limit. */
void stop_after(double seconds);
/* An mv_stop_callback that has no use for a context. */
bool stop_requested(void *context);
/* A frozen rank can hold this one in a call of MPI that cannot be left. So this ends the process
 * some time after a request. The run file is sound at any moment. */
void stop_by_force_if_stuck(void);

/* On a steady clock. */
double seconds_now(void);

#endif
