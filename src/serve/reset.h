/* The options of a client's `reset` line. */
#ifndef MV_SERVE_RESET_H
#define MV_SERVE_RESET_H

#include "base/error.h"
#include "game/world.h"

/* What a client plays until it sets an option. */
mv_episode_spec mv_reset_defaults(void);
/* Changes `spec` by the pairs in `options`, which it cuts up. */
mv_status mv_reset_read(char *options, mv_episode_spec *spec, mv_error *error);

#endif
