/* One option's value, to and from text. */
#ifndef CLI_VALUES_H
#define CLI_VALUES_H

#include "cli/settings.h"

/* Checks the text, stores the value and marks it as set. The message names the option. */
mv_status value_parse(option_id id, const char *text, settings *s, mv_error *error);

/* The one spelling that all texts for this value share; value_parse() reads it back exactly. */
void value_print(option_id id, const settings *s, FILE *file);
/* The same, for the caller to free. NULL if there is no memory. */
char *value_text(option_id id, const settings *s);

/* With the fewest digits that read back exactly. */
void print_real(double value, FILE *file);
/* Quoted if need be, so that a shell takes it as one word and nothing else. */
void print_shell_word(const char *word, FILE *file);

#endif
