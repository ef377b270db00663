/* Genomes from the names and files that stand for them. */
#ifndef MV_GENOME_TEXT_H
#define MV_GENOME_TEXT_H

#include "genome/encoding.h"

/* A built-in agent, a table if the name ends in .table, or else a rule file. Release the genome
 * with mv_genome_clear(). */
mv_status mv_genome_read(const char *name, mv_genome *genome, mv_error *error);

#endif
