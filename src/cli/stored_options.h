/* Options as the attributes of a run file. */
#ifndef CLI_STORED_OPTIONS_H
#define CLI_STORED_OPTIONS_H

#include "cli/settings.h"

/* Starts as {0}, and owns the texts in it. */
typedef struct stored_options {
    option_values values;
    int attribute_count;
    mv_attribute attributes[OPTION_COUNT];
    char names[OPTION_COUNT][32];
} stored_options;

/* Fills in the values and the attributes of every STORED option that the run has a use for. */
mv_status stored_options_of(const settings *s, stored_options *stored, mv_error *error);
/* Fills in the values of the options with the given flag. Borrows the path. */
mv_status stored_options_read(mv_run_reader *reader, const char *path, unsigned flag,
                              stored_options *stored, mv_error *error);
void stored_options_free(stored_options *stored);

/* Of the options that stored_options_read() would find, and of the founders' genes. */
int64_t stored_options_checksum(const stored_options *stored, const mv_gene *founders, size_t size);

/* Refuses, by name, a given option that would make `path` another run than it is. The budget and
 * --start-from are left to the caller. */
mv_status stored_options_check(const stored_options *stored, const option_values *given,
                               const char *path, mv_error *error);

#endif
