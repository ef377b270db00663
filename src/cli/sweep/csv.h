/* Rows of separated fields, quoted as in RFC 4180. */
#ifndef CLI_SWEEP_CSV_H
#define CLI_SWEEP_CSV_H

#include <stdio.h>

#include "base/error.h"

enum { CSV_MOST_FIELDS = 256 };

typedef struct csv_reader {
    char *rest;     /* cut up in place */
    char separator; /* '\0' for a single column */
    int lines_read;
} csv_reader;

typedef struct csv_row {
    int line;
    int count; /* 0 at the end of the text */
    char *fields[CSV_MOST_FIELDS];
} csv_row;

/* Skips empty rows and # comments, and trims the fields. */
mv_status csv_read(csv_reader *reader, csv_row *row, mv_error *error);
void csv_print_field(const char *text, FILE *file);

#endif
