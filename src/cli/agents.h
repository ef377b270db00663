/* The AGENTs of a command line. */
#ifndef CLI_AGENTS_H
#define CLI_AGENTS_H

#include "cli/stored_options.h"

enum { MOST_AGENTS = 32 };

/* Starts as {0}. */
typedef struct cast {
    int count;
    mv_genome genomes[MOST_AGENTS];
    stored_options suite; /* of the first run file among them */
    settings settings;    /* the given options, over that suite */
} cast;

/* Loads the agents and resolves the options. Call cast_free() whether or not this fails. */
mv_status cast_load(const char *const *names, int count, const option_values *given, cast *c,
                    mv_error *error);
void cast_free(cast *c);
/* The settings' task, for one of the agents. */
mv_task cast_task(const cast *c, int index);

/* Fills in the experiment's founders from --start-from, if it is set. */
mv_status founders_load(settings *s, mv_error *error);
/* The same, but from the copies in `folder`, if it is not NULL, of those files that have one. */
mv_status founders_load_kept(settings *s, const char *folder, mv_error *error);
/* Copies into `folder` the files that a value of --start-from names and that have no copy yet. */
mv_status founders_keep(const char *start_from, const char *folder, mv_error *error);

#endif
