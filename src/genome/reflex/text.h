/* Reflex rules as people write them: if on_ground and pit_distance <= 12 then right jump speed */
#ifndef MV_GENOME_REFLEX_TEXT_H
#define MV_GENOME_REFLEX_TEXT_H

#include "genome/rule.h"

extern const char mv_hand_reflex[], mv_hand_hybrid[];

/* Whether any line is shaped like such a rule, or like the header of a table of them. */
bool mv_reflex_is_text(const char *text);
/* Cuts the text up. The vocabulary is all sensors that there are, with those of the plug-ins. */
mv_status mv_reflex_read(char *text, const char *source, const char *plugins, mv_genome *genome,
                         mv_error *error);
void mv_reflex_write(const mv_genome *genome, FILE *file);
/* Such as "on_ground and pit_distance <= 12"; with units, "... <= 12 pixels". */
void mv_reflex_write_conditions(const mv_encoding *encoding, const mv_rule *rule, bool with_units,
                                FILE *file);

/* Such as " for 8 steps or until on_ground". */
void mv_reflex_write_end(const mv_encoding *encoding, const mv_move_phase *phase, bool with_units,
                         FILE *file);

#endif
