/* The options of a client's `reset` line. */
#ifndef MV_SERVE_RESET_H
#define MV_SERVE_RESET_H

#include "base/error.h"
#include "marevo/suite.h"

typedef struct mv_reset {
    mv_suite suite; /* of one level */
    int32_t level_seed;
} mv_reset;

/* What a client plays until it sets an option. */
mv_reset mv_reset_defaults(mv_edition edition);
/* Changes `reset` by the pairs in `options`, which it cuts up. */
mv_status mv_reset_read(char *options, mv_reset *reset, mv_error *error);

#endif
