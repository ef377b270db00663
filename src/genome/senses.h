/* An encoding's sensors without a genome, for a caller that chooses the keys itself. */
#ifndef MV_GENOME_SENSES_H
#define MV_GENOME_SENSES_H

#include "genome/encoding.h"

/* Sensors that remember need an agent, which must decide once before each reading. For others,
 * `agent` is left as it was. Release it with free(agent->self). */
mv_status mv_senses_borrow(const mv_encoding *encoding, mv_agent *agent, mv_error *error);
void mv_senses_read(const mv_encoding *encoding, const mv_agent *agent, const void *memory,
                    const mv_observation *seen, mv_readings *readings);
/* The keys that were really pressed: the outlook follows a jump by its key. */
void mv_senses_note_keys(const mv_encoding *encoding, void *memory, mv_keys keys);

#endif
