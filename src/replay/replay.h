/* One self-contained HTML page that plays back agents on every level of a suite. */
#ifndef MV_REPLAY_REPLAY_H
#define MV_REPLAY_REPLAY_H

#include "replay/request.h"

/* How every page starts. */
#define MV_REPLAY_SIGNATURE "<!doctype html>\n<!-- marevo replay -->\n"

/* Refuses a path whose ending promises something other than a page. */
mv_status mv_replay_check_ending(const char *path, mv_error *error);

/* Plays the suite and writes the page. The caller checks the file for errors. */
mv_status mv_replay_write(const mv_replay *replay, FILE *file, mv_error *error);

#endif
