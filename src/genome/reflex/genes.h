/* The genes of reflex rules. A row is eight conditions and an action. A condition is a sensor's
 * index, and its least and most reading, each less the sensor's least and less 128. A condition
 * whose sensor is -1 is unused, and so is a row whose action is -1. */
#ifndef MV_GENOME_REFLEX_GENES_H
#define MV_GENOME_REFLEX_GENES_H

#include "genome/rule.h"

enum { MV_REFLEX_CONDITIONS = 8, MV_REFLEX_COLUMNS = 3 * MV_REFLEX_CONDITIONS + 1 };

/* All but the vocabulary, which mv_vocabulary_load() adds to a copy. */
extern const mv_encoding mv_reflex_encoding, mv_hybrid_encoding;

/* Writes the rules of one reflex genome as genes of another, whose sensors may differ. */
mv_status mv_reflex_translate(const mv_genome *from, const mv_genome *to, mv_error *error);

#endif
