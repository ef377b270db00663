/* The AGENTs of a command line. */
#ifndef CLI_AGENTS_H
#define CLI_AGENTS_H

#include "cli/stored_options.h"

enum { MOST_AGENTS = 32 };

/* Starts as {0}. */
typedef struct cast {
    int count;
    mv_genome genomes[MOST_AGENTS];
    stored_options suite; /* of the first run file among them, or else of --level-seeds */
    settings settings;    /* the given options, over that suite */
} cast;

/* Loads the agents and resolves the options. Call cast_free() whether or not this fails. */
mv_status cast_load(const char *const *names, int count, const option_values *given, cast *c,
                    mv_error *error);
void cast_free(cast *c);
/* The settings' task, for one of the agents. */
mv_task cast_task(const cast *c, int index);

/* A built-in agent, a rule file or a table. */
mv_status agent_load_text(const char *name, mv_genome *genome, mv_error *error);
/* Gives one generation's parents, best first, as one block of genes. */
mv_status agent_read_parents(mv_run_reader *reader, int generation, mv_gene **genes,
                             mv_error *error);

#endif
