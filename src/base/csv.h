/* Rows of separated fields, quoted as in RFC 4180. */
#ifndef MV_BASE_CSV_H
#define MV_BASE_CSV_H

#include <stdbool.h>
#include <stdio.h>

#include "base/error.h"

enum { MV_CSV_MOST_FIELDS = 256 };

/* What a row such as "#1,5" is, which depends on what the first column holds. */
typedef enum mv_csv_hash {
    MV_HASH_IS_COMMENT,
    MV_HASH_IS_UNCLEAR,
    MV_HASH_NUMBERS_NAMES, /* data before a digit, and else unclear */
} mv_csv_hash;

typedef struct mv_csv_reader {
    char *rest;     /* cut up in place */
    char separator; /* '\0' for a single column */
    int lines_read;
    mv_csv_hash hash;
    bool keeps_quoted_spaces;
} mv_csv_reader;

typedef struct mv_csv_row {
    int line;
    int count; /* 0 at the end of the text */
    char *fields[MV_CSV_MOST_FIELDS];
} mv_csv_row;

/* Skips empty rows and # comments, and trims the fields. */
mv_status mv_csv_read(mv_csv_reader *reader, mv_csv_row *row, mv_error *error);
/* The same for a header, which ends with its last name. */
mv_status mv_csv_read_header(mv_csv_reader *reader, mv_csv_row *row, mv_error *error);
/* The same for a row of data, which must be as wide as its header. */
mv_status mv_csv_read_under(mv_csv_reader *reader, int width, mv_csv_row *row, mv_error *error);
/* A spreadsheet's row of sums would pass for data. */
mv_status mv_csv_refuse_total(const mv_csv_row *row, mv_error *error);

/* The first field that is `name`, or -1. */
int mv_csv_column(const mv_csv_row *header, const char *name);

/* Above 0 for a header, and more for a better one. Below 0 for data, which ends the search. */
typedef int mv_csv_likeness(mv_csv_row *row);
/* Sets the reader at the best header near the top, with its separator, or else at the first line.
 * Leaves the text as it is. */
bool mv_csv_find_header(char *text, mv_csv_likeness *likeness, mv_csv_reader *reader);

/* Marked, it gets a ' before what a spreadsheet would run as a formula. */
void mv_csv_print_field(const char *text, bool marked, FILE *file);
const char *mv_csv_unmarked(const char *field);

#endif
