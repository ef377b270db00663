/* Genomes: the small integers that make an agent. A genome is a row for each rule, and a row is a
 * gene for each condition, -1 for "don't care", and then the action. */
#ifndef MAREVO_GENOME_H
#define MAREVO_GENOME_H

#include <stdio.h>

#include "marevo/agent.h"
#include "marevo/config.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef int8_t mv_gene;

/* One agent's genes, and what they mean. */
typedef struct mv_genome mv_genome;

/* Any AGENT of the command line: a built-in one such as "hand-v1" or "astar", a rule file, a table
 * or a run file. Of a run file it takes the champion, or the best of the config's "generation". The
 * first run file's levels and fitness become the config's defaults. `config` may be NULL.
 * "run.h5:3" is member 3 of a run's front or archive. */
mv_status mv_genome_load(const char *agent, mv_config *config, mv_genome **genome, mv_error *error);
/* Several that are to be compared, or none of them. If none is a run file but "level-seeds" is, the
 * config takes that run's levels and fitness. */
mv_status mv_genomes_load(const char *const *agents, int count, mv_config *config,
                          mv_genome **genomes, mv_error *error);
/* From what a rule file or a table would hold. `name` is for messages, and a table's ends in
 * ".table". */
mv_status mv_genome_from_text(const char *text, const char *name, const mv_config *config,
                              mv_genome **genome, mv_error *error);
bool mv_agent_is_built_in(const char *name);
/* From a copy of mv_genes_count() genes. */
mv_status mv_genome_new(const mv_config *config, const mv_gene *genes, mv_genome **genome,
                        mv_error *error);
void mv_genome_free(mv_genome *genome);

/* Such as "v1" or "table"; "" for NULL. */
const char *mv_genome_encoding(const mv_genome *genome);
/* As a rule file or a table, which mv_genome_load() reads back. */
mv_status mv_genome_write(const mv_genome *genome, FILE *file, mv_error *error);
/* The same into a text, which the caller releases with mv_text_free(). */
mv_status mv_genome_text(const mv_genome *genome, char **text, mv_error *error);
/* The same for reflex genes, by the attribute "vocabulary" of their run file. */
mv_status mv_genes_text(const char *vocabulary, const mv_gene *genes, int rows, int columns,
                        char **text, mv_error *error);
void mv_text_free(char *text);
/* Fills mv_genes_count() genes that play as the genome does, if it fits the config. */
mv_status mv_genome_genes(const mv_genome *genome, const mv_config *config, mv_gene *genes,
                          mv_error *error);

/* An agent that plays as the genome says, for one thread. It outlives the genome. */
mv_status mv_agent_make(const mv_genome *genome, mv_agent *agent, mv_error *error);
/* For an agent that mv_agent_make() made. */
void mv_agent_free(mv_agent *agent);

/* Populations are plain arrays: genomes of the config's "genome" and "rules", end to end. This is
 * the number of genes in each; 0 for NULL. */
size_t mv_genes_count(const mv_config *config);
/* Its rows are this long; 0 for NULL. */
int mv_genes_columns(const mv_config *config);
/* The genome's own operators, at the config's rates. The same seed gives the same result. */
mv_status mv_genes_draw(const mv_config *config, uint64_t seed, mv_gene *genes, int genome_count,
                        mv_error *error);
mv_status mv_genes_mutate(const mv_config *config, uint64_t seed, mv_gene *genes, int genome_count,
                          mv_error *error);
/* Crosses each genome with its neighbour: 0 with 1, 2 with 3, and so on. */
mv_status mv_genes_cross(const mv_config *config, uint64_t seed, mv_gene *genes, int genome_count,
                         mv_error *error);

#ifdef __cplusplus
}
#endif

#endif
