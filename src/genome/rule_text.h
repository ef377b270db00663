/* The text format of rule sets (docs/agents.md). */
#ifndef MV_GENOME_RULE_TEXT_H
#define MV_GENOME_RULE_TEXT_H

#include "genome/rule.h"

/* Cuts up `text`. Release the genome with mv_genome_clear(). */
mv_status mv_rules_read(char *text, const char *name, mv_genome *genome, mv_error *error);
void mv_rules_write(const mv_genome *genome, FILE *file);

#endif
