/* The lookup table: a set of keys for each of 512 situations. */
#ifndef MV_GENOME_TABLE_H
#define MV_GENOME_TABLE_H

#include "genome/encoding.h"

enum { MV_TABLE_BITS = 9, MV_TABLE_ENTRIES = 1 << MV_TABLE_BITS };

extern const mv_encoding mv_table_encoding;
/* The bits of an entry's number, from the highest. */
extern const char *const mv_table_bit_names[MV_TABLE_BITS];

/* Cuts up `text`. Release the genome with mv_genome_clear(). */
mv_status mv_table_read(char *text, const char *name, mv_genome *genome, mv_error *error);

/* Whether it has the header of a table with a row for each entry. */
bool mv_table_is_csv(char *text);
void mv_table_write(const mv_genome *genome, FILE *file);

#endif
