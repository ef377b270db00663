/* A command line, and the option file that it may name. Values are not yet checked. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "cli/settings.h"

typedef struct assignment {
    option_id id;
    struct option_value value;
} assignment;

typedef struct arguments {
    option_values values; /* the last of each option, the command line winning over the file */
    int assignment_count; /* all of them in order, the command line's first */
    assignment *assignments;
    int operand_count;
    const char **operands;
    char *command_line; /* quoted for a shell */
    char *config_text;
} arguments;

/* `argv[1]` is the command, and `command` its bit. Call arguments_free() whether or not it fails.
 */
mv_status arguments_parse(unsigned command, int argc, char **argv, arguments *a, mv_error *error);
/* Adds the options of a file's text, which it cuts up and borrows. */
mv_status arguments_read_config(unsigned command, char *text, const char *path, arguments *a,
                                mv_error *error);
void arguments_free(arguments *a);

#endif
