/* The agents that --start-from puts into the first generation. */
#ifndef MV_CONFIG_INITIAL_GENOMES_H
#define MV_CONFIG_INITIAL_GENOMES_H

#include "config/settings.h"

/* Fills one genome of the experiment's shape, which plays as the given one does. */
mv_status mv_genome_fit(const mv_genome *genome, const mv_experiment *x, mv_gene *genes,
                        mv_error *error);

/* Fills in the experiment's initial genomes from --start-from, if it is set. A file that has a copy
 * in `folder`, which may be NULL, is read from there. */
mv_status mv_initial_genomes_load(mv_settings *s, const char *folder, mv_error *error);
/* Copies into `folder` the files that a value of --start-from names and that have no copy yet. */
mv_status mv_initial_genomes_keep(const char *start_from, const char *folder, mv_error *error);

#endif
