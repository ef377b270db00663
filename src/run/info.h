/* How a run was made, for people to read. */
#ifndef MV_RUN_INFO_H
#define MV_RUN_INFO_H

#include <stdio.h>

#include "base/error.h"
#include "marevo/commands.h"

/* A comment on where a generation's best comes from; or the champion, for generation -1. */
mv_status mv_run_print_source(const char *path, int member, int generation, FILE *file,
                              mv_error *error);

#endif
