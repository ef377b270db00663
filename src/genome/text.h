/* Agents by name, or from a text file. */
#ifndef MV_GENOME_TEXT_H
#define MV_GENOME_TEXT_H

#include "genome/encoding.h"

/* Ends with NULL. */
extern const char *const mv_built_in_agents[];

/* A built-in agent, that of a plug-in, a rule file or a table. `plugins` is a comma list, or NULL.
 * Release the genome with mv_genome_clear(). */
mv_status mv_genome_read(const char *name, const char *plugins, mv_genome *genome, mv_error *error);
/* The same for what that file would hold. */
mv_status mv_genome_parse(const char *text, const char *name, const char *plugins,
                          mv_genome *genome, mv_error *error);

#endif
