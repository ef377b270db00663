/* Requests to stop early: a signal, or the end of the time allowed. */
#ifndef CLI_STOP_H
#define CLI_STOP_H

#include <stdbool.h>

/* TERM, INT and USR1 become requests, and the clock for stop_after() starts. */
void stop_listen(void);
/* 0 is no limit. */
void stop_after(double seconds);
/* An mv_stop_callback that has no use for a context. */
bool stop_requested(void *context);

#endif
