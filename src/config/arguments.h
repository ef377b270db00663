/* Options as they were given: on a command line, in a file, or one by one. Values are not yet
 * checked. */
#ifndef MV_CONFIG_ARGUMENTS_H
#define MV_CONFIG_ARGUMENTS_H

#include "config/resolve.h"

/* Owns its texts. */
typedef struct mv_assignment {
    mv_option_id id;
    struct mv_option_value value;
} mv_assignment;

/* Starts as {0}, but for the command. */
typedef struct mv_arguments {
    unsigned command;        /* its FOR_ bits */
    mv_option_values values; /* the last of each option, the command line winning over a file */
    int assignment_count;    /* all of them, in order */
    mv_assignment *assignments;
} mv_arguments;

/* Takes the options out of the words after `argv[0]`, and reads the file that --config names. */
mv_status mv_arguments_parse(mv_arguments *a, int *argc, char **argv, mv_error *error);
/* Adds the options of a file's text, which it cuts up, below those that are there. */
mv_status mv_arguments_read_text(mv_arguments *a, char *text, const char *path, mv_error *error);
/* That, or the options of a run file. */
mv_status mv_arguments_read_file(mv_arguments *a, const char *path, mv_error *error);
/* Replaces all that was given for the option; a NULL text leaves nothing. */
mv_status mv_arguments_set(mv_arguments *a, mv_option_id id, const char *text, mv_error *error);

/* Call mv_arguments_free() on the copy whether or not this fails. */
mv_status mv_arguments_copy(const mv_arguments *a, mv_arguments *copy, mv_error *error);
void mv_arguments_free(mv_arguments *a);

/* Whether two values come from the same file, or both from none. */
bool mv_same_source(const struct mv_option_value *a, const struct mv_option_value *b);

#endif
