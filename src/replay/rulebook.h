/* An agent's conditions and rules, in the words that the page shows. */
#ifndef MV_REPLAY_RULEBOOK_H
#define MV_REPLAY_RULEBOOK_H

#include "genome/encoding.h"

/* Whether reflex rules go without this built-in sensor. A page lists such sensors after the rules'
 * own, since it places a reading in the picture by the others: a wall's height by its distance. */
bool mv_rulebook_adds_sensor(const mv_encoding *encoding, int built_in);

/* Writes members of a JSON object. Of a table it lists only the rows that are `used`. */
void mv_rulebook_write(const mv_genome *genome, const bool *used, FILE *file);

#endif
