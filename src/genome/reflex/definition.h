/* Sensors that a file defines from others, as in "spare = pit_end - landing_distance". */
#ifndef MV_GENOME_REFLEX_DEFINITION_H
#define MV_GENOME_REFLEX_DEFINITION_H

#include "genome/reflex/vocabulary.h"

/* Whether a line has the form of one: a word and then '='. */
bool mv_is_definition(const char *line);
/* Reads such a line, which it cuts up and which the sensor then borrows from. */
mv_status mv_definition_read(char *line, const mv_reflex_vocabulary *known, mv_sensor *sensor,
                             mv_error *error);
/* From the sentence of one of the vocabulary's sensors. */
mv_status mv_definition_compile(const mv_reflex_vocabulary *vocabulary, int sensor,
                                mv_definition *definition, mv_error *error);
void mv_definition_write(const mv_sensor *sensor, FILE *file);

#endif
