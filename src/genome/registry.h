/* The encodings that are built in. */
#ifndef MV_GENOME_REGISTRY_H
#define MV_GENOME_REGISTRY_H

#include "genome/encoding.h"

/* Ends with NULL. The reflex one has no vocabulary, so it gives only the shape of its genomes. */
extern const mv_encoding *const mv_encodings[];
/* NULL if there is none of that name. */
const mv_encoding *mv_encoding_named(const char *name);

#endif
