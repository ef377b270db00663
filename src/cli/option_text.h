/* What --help and the manual both say of an option. */
#ifndef CLI_OPTION_TEXT_H
#define CLI_OPTION_TEXT_H

#include "cli/command.h"
#include "config/options.h"

/* The built-in agents follow it. */
#define AGENT_TEXT \
    "An AGENT is a .rules, .genome or .table file, a run file (its champion), or one of:"

/* Such as "--rules N" or "--format text|csv". Returns its width. */
int option_print_synopsis(mv_option_id id, FILE *file);
/* False for flags and texts, and where the help says what happens without the option. */
bool option_has_default(mv_option_id id);
/* The default for a command, or the usual one if `c` is NULL. */
void option_print_default(mv_option_id id, const command *c, FILE *file);

#endif
