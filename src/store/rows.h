/* A block of consecutive generations in memory, field by field as the file has them, so that
 * many rows move in one call. */
#ifndef MV_STORE_ROWS_H
#define MV_STORE_ROWS_H

#include "store/layout.h"

/* Starts as {0}. */
typedef struct mv_rows {
    struct {
        hid_t dataset;
        size_t row_size; /* 0 for a field that the file lacks */
        char *values;
    } fields[MV_ROW_FIELDS];
    struct {
        hid_t dataset;
        int64_t *values; /* NULL for one that the file lacks */
    } checksums[2];
    const mv_sizes *sizes;
    int capacity;
    int first, count;
} mv_rows;

/* Opens the datasets, which close with the file. MV_BAD_INPUT if one is missing or misshapen. */
mv_status mv_rows_open(mv_rows *rows, hid_t file, const mv_sizes *sizes, mv_error *error);
void mv_rows_free(mv_rows *rows);

/* Writes or reads the rows from `first` to `first + count`. */
bool mv_rows_transfer(const mv_rows *rows, bool writing);

/* Writes the fill value to the first rows, which gives them their place in the file. */
bool mv_rows_reserve(mv_rows *rows, int room);

/* Adds a row to a block that has room. */
void mv_rows_push(mv_rows *rows, const mv_generation *generation);
/* Copies out a generation that the block holds. False if its checksum is wrong. */
bool mv_rows_get(const mv_rows *rows, int index, mv_generation *generation);

#endif
