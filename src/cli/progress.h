/* Progress on standard error: a bar on a terminal, and a few plain lines in a log. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include "cli/settings.h"

typedef struct progress {
    progress_style style;
    const char *unit;
    int64_t first, total, shown;
    double started, shown_at;
    bool bar_is_open;
} progress;

progress progress_begin(progress_style style, const char *unit, int64_t done, int64_t total);
/* Cheap to call often. The note, which may be empty, goes at the end of the line. */
void progress_update(progress *p, int64_t done, const char *note);
void progress_end(progress *p);

/* Such as "0:07" or "1:02:03". */
void print_duration(double seconds, FILE *file);

#endif
