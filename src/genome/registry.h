/* The encodings that are built in. */
#ifndef MV_GENOME_REGISTRY_H
#define MV_GENOME_REGISTRY_H

#include "genome/reflex/load.h"

/* Ends with NULL. The reflex one has no vocabulary, so it gives only the shape of its genomes. */
extern const mv_encoding *const mv_encodings[];
/* NULL if there is none of that name. */
const mv_encoding *mv_encoding_named(const char *name);

/* A value of --genome is a built-in name, a vocabulary file, or the name of a plug-in's genome. */
bool mv_genome_is_file(const char *genome);
/* What stands for that value until its vocabulary is loaded. It gives the options in use. */
const mv_encoding *mv_encoding_family(const char *genome);
/* For a family that uses sensors. The request's path is --vocabulary-file. The caller holds the
 * encoding. */
mv_status mv_encoding_load(const char *genome, const int *layers, int layer_count,
                           mv_vocabulary_request request, const mv_encoding **encoding,
                           mv_error *error);

#endif
