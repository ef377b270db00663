/* The text file that --out names. It appears whole or not at all. */
#ifndef MV_BASE_OUTPUT_FILE_H
#define MV_BASE_OUTPUT_FILE_H

#include <stdbool.h>
#include <stdio.h>

#include "base/error.h"

/* Refuses a path that cannot be written. Unless forced, it also refuses a file that is there, is
 * not empty and does not start with `signature`, which may be NULL. Call it before long work. */
mv_status mv_output_file_check(const char *path, bool force, const char *signature,
                               mv_error *error);

typedef mv_status mv_output_writer(const void *content, FILE *file, mv_error *error);

mv_status mv_output_file_write(const char *path, mv_output_writer *writer, const void *content,
                               mv_error *error);

#endif
