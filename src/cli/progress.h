/* Progress and messages on standard error: a bar on a terminal, and a few plain lines in a log. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include "marevo/config.h"

/* One of the values of --progress. */
void progress_set_style(const char *name);
/* Cheap to call often. It has no use for a context. */
mv_progress_callback progress_show;
/* Ends the line of a bar, so that something else can be written. */
void progress_end(void);

void print_failure(const char *message);
mv_warning_callback print_warning;

#endif
