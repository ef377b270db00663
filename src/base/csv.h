/* Rows of separated fields, quoted as in RFC 4180. */
#ifndef MV_BASE_CSV_H
#define MV_BASE_CSV_H

#include <stdio.h>

#include "base/error.h"

enum { MV_CSV_MOST_FIELDS = 256 };

typedef struct mv_csv_reader {
    char *rest;     /* cut up in place */
    char separator; /* '\0' for a single column */
    int lines_read;
} mv_csv_reader;

typedef struct mv_csv_row {
    int line;
    int count; /* 0 at the end of the text */
    char *fields[MV_CSV_MOST_FIELDS];
} mv_csv_row;

/* Skips empty rows and # comments, and trims the fields. */
mv_status mv_csv_read(mv_csv_reader *reader, mv_csv_row *row, mv_error *error);
void mv_csv_print_field(const char *text, FILE *file);

#endif
