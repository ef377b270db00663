/* Options as the attributes of a run file. */
#ifndef MV_CONFIG_STORED_OPTIONS_H
#define MV_CONFIG_STORED_OPTIONS_H

#include "config/resolve.h"
#include "store/run_file.h"

/* Starts as {0}, and owns the texts in it. */
typedef struct mv_stored_options {
    mv_option_values values;
    int attribute_count;
    mv_attribute attributes[OPTION_COUNT];
    char names[OPTION_COUNT][32];
    char suite_names[OPTION_COUNT * 32]; /* of those that are OF_SUITE, with a space before each */
} mv_stored_options;

/* Fills in the values and the attributes of every STORED option that the run has a use for. */
mv_status mv_stored_options_of(const mv_settings *s, mv_stored_options *stored, mv_error *error);
/* Fills in the values of the options with the given flag. Borrows the path. */
mv_status mv_stored_options_read(mv_run_reader *reader, const char *path, unsigned flag,
                                 mv_stored_options *stored, mv_error *error);
/* All that are STORED, held against the file's checksum. */
mv_status mv_stored_options_read_checked(mv_run_reader *reader, const char *path,
                                         mv_stored_options *stored, mv_error *error);
/* Makes the levels, if it has any, those in the run file: their own files may be gone. */
mv_status mv_stored_options_point_to_run(mv_stored_options *stored, const char *path,
                                         mv_error *error);
void mv_stored_options_free(mv_stored_options *stored);

/* Of the options that mv_stored_options_read() would find, and of the initial genomes' genes. */
int64_t mv_stored_options_checksum(const mv_stored_options *stored, const mv_gene *initial_genomes,
                                   size_t size);

/* Refuses, by name, a given option that would make `path` another run than it is. The budget,
 * --start-from and the levels are left to the caller. */
mv_status mv_stored_options_check(const mv_stored_options *stored, const mv_option_values *given,
                                  const char *path, mv_error *error);

#endif
