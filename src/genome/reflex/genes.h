/* The genes of reflex rules. A row is eight conditions and an action. A condition is a sensor's
 * index, and its least and most reading, each less the sensor's least and less 128. A condition
 * whose sensor is -1 is unused, and so is a row whose action is -1.
 *
 * With timed moves, more genes stand before the action: for each of three phases its steps, its
 * condition, and the next phase's action. Those that are unused are -1. */
#ifndef MV_GENOME_REFLEX_GENES_H
#define MV_GENOME_REFLEX_GENES_H

#include "genome/rule.h"

enum { MV_REFLEX_CONDITIONS = 8, MV_REFLEX_COLUMNS = 3 * MV_REFLEX_CONDITIONS + 1 };
enum { MV_MOVE_COLUMNS = 5 * MV_MOST_PHASES - 1 };

/* All but the vocabulary, which mv_vocabulary_load() adds to a copy. */
extern const mv_encoding mv_reflex_encoding, mv_hybrid_encoding;

/* As the members of mv_rule_format and mv_encoding_operations. */
bool mv_reflex_read_rule(const mv_genome *genome, int row, mv_rule *rule);
void mv_reflex_write_rules(const mv_genome *genome, const mv_rule *rules, int count);
mv_status mv_reflex_check(const mv_genome *genome, mv_error *error);
int mv_reflex_action_count(const mv_encoding *encoding);

/* Gives each sensor that a rule names its new number. */
void mv_rule_renumber(mv_rule *rule, const uint8_t *numbers);
/* Sets a flag for each of them, by its number. `used` has room for all that are known. */
void mv_rule_mark_sensors(const mv_rule *rule, bool *used);

bool mv_rule_plans(const mv_rule *rule);

/* Writes the rules of one reflex genome as genes of another, whose sensors may differ. */
mv_status mv_reflex_translate(const mv_genome *from, const mv_genome *to, mv_error *error);

#endif
