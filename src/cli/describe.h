/* What --help and the manual both say of an option. */
#ifndef CLI_DESCRIBE_H
#define CLI_DESCRIBE_H

#include "cli/command.h"

/* Such as "--rules N" or "--format text|csv". Returns its width. */
int describe_synopsis(option_id id, FILE *file);
/* False for flags and texts, and where the help says what happens without the option. */
bool describe_has_default(option_id id);
/* The default for a command, or the usual one if `c` is NULL. */
void describe_default(option_id id, const command *c, FILE *file);

#endif
