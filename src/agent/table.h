/* The lookup table: a set of keys for each of 512 situations. */
#ifndef MV_AGENT_TABLE_H
#define MV_AGENT_TABLE_H

#include "agent/kind.h"

enum { MV_TABLE_BITS = 9, MV_TABLE_ENTRIES = 1 << MV_TABLE_BITS };

extern const mv_agent_kind mv_agent_table;
/* The bits of an entry's number, from the highest. */
extern const char *const mv_table_bit_names[MV_TABLE_BITS];

/* Cuts up `text`; `source` names it in messages. Release the genome with mv_genome_free(). */
mv_status mv_table_read(char *text, const char *source, mv_genome *genome, mv_error *error);

#endif
