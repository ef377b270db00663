/* Following a run or a sweep that another process is writing, as `marevo info --follow` does. */
#ifndef MAREVO_MONITOR_H
#define MAREVO_MONITOR_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include "marevo/error.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mv_monitor mv_monitor;

typedef struct mv_monitor_state {
    bool has_ended;      /* the run is finished, or every run of the sweep is done or has failed */
    bool has_writer;     /* some process is at work on it */
    int64_t generations; /* done, in all its runs */
} mv_monitor_state;

/* Of a run file, or a sweep's folder. Nothing is read until the first look. */
mv_status mv_monitor_new(const char *path, mv_monitor **monitor, mv_error *error);
/* Reads what is new, and never waits. Unless `file` is NULL, it also writes a few lines for people;
 * the first time, it plays the baselines for them. */
mv_status mv_monitor_look(mv_monitor *monitor, mv_monitor_state *state, FILE *file,
                          mv_error *error);
/* Takes NULL too. */
void mv_monitor_free(mv_monitor *monitor);

#ifdef __cplusplus
}
#endif

#endif
