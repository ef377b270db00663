/* One option's value, to and from text. */
#ifndef MV_CONFIG_VALUES_H
#define MV_CONFIG_VALUES_H

#include "config/options.h"
#include "config/settings.h"
#include "genome/registry.h"

/* Checks the text, stores the value and marks it as set. The message names the option. */
mv_status mv_value_parse(mv_option_id id, const char *text, mv_settings *s, mv_error *error);

/* The one spelling that all texts for this value share; mv_value_parse() reads it back exactly. */
void mv_value_print(mv_option_id id, const mv_settings *s, FILE *file);
/* The same, for the caller to free. NULL if there is no memory. */
char *mv_value_text(mv_option_id id, const mv_settings *s);

/* Whether a value of --genome is a name, rather than a vocabulary file. */
bool mv_genome_is_built_in(const char *text);

#endif
