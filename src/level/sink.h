/* Where a reader hands each level, as text. */
#ifndef MV_LEVEL_SINK_H
#define MV_LEVEL_SINK_H

#include <stddef.h>

#include "base/error.h"

typedef struct mv_level_sink {
    /* Borrows the text, which does not end with a NUL. A failure ends the reading. */
    mv_status (*take)(void *context, const char *text, size_t size, const char *name,
                      mv_error *error);
    void *context;
} mv_level_sink;

#endif
