/* The agents that --start-from puts into the first generation. */
#ifndef CLI_FOUNDERS_H
#define CLI_FOUNDERS_H

#include "cli/settings.h"

/* Fills in the experiment's founders from --start-from, if it is set. */
mv_status founders_load(settings *s, mv_error *error);
/* The same, but from the copies in `folder`, if it is not NULL, of those files that have one. */
mv_status founders_load_kept(settings *s, const char *folder, mv_error *error);
/* Copies into `folder` the files that a value of --start-from names and that have no copy yet. */
mv_status founders_keep(const char *start_from, const char *folder, mv_error *error);

#endif
