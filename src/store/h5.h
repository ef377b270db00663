/* Whole datasets and attributes in one call each. All return false when HDF5 fails. */
#ifndef MV_STORE_H5_H
#define MV_STORE_H5_H

#include <hdf5.h>

#include "store/run_file.h"

typedef enum mv_h5_type { MV_I8, MV_I32, MV_I64, MV_F32, MV_F64, MV_STRING, MV_U8 } mv_h5_type;

enum { MV_H5_MAX_RANK = 4 };

typedef struct mv_h5_extent {
    int rank;
    hsize_t sizes[MV_H5_MAX_RANK];
    int chunk_rows; /* 0 unless the first dimension can grow */
    size_t width;   /* of strings, in bytes */
} mv_h5_extent;

/* The host program's printer of HDF5's errors, which is set aside for a turn. */
typedef struct mv_h5_turn {
    H5E_auto2_t printer;
    void *printer_data;
} mv_h5_turn;

/* All use of HDF5 lies between these two, which do not nest. */
mv_h5_turn mv_h5_enter(void);
void mv_h5_leave(mv_h5_turn turn);

/* Stores the value of `call` in `result`. */
#define MV_H5_IN_TURN(result, call)            \
    do {                                       \
        const mv_h5_turn turn = mv_h5_enter(); \
        (result) = (call);                     \
        mv_h5_leave(turn);                     \
    } while (0)

/* The caller closes the list. */
hid_t mv_h5_file_access(void);
/* The most specific cause of HDF5's latest failure. */
void mv_h5_cause(mv_error *cause, bool *truncated);

/* A flush alone reaches only the node's cache, which is lost with the node. */
bool mv_h5_make_durable(hid_t file);

size_t mv_h5_type_size(mv_h5_type type);

/* NaN, or the least integer. */
const void *mv_h5_fill_value(mv_h5_type type);

/* Values take up room in the file once they are written. Negative on failure. */
hid_t mv_h5_create(hid_t file, const char *name, mv_h5_type type, const mv_h5_extent *extent);
/* Negative unless it exists with just that extent. */
hid_t mv_h5_open(hid_t file, const char *name, const mv_h5_extent *extent);
/* Resizes it where it is. False if it cannot be, or could not be safely written to. */
bool mv_h5_refit(hid_t dataset, const mv_h5_extent *extent);
/* The size of a one-dimensional dataset, or -1. */
int64_t mv_h5_length(hid_t file, const char *name);

/* Strings are `const char *` each. Those read are the caller's to free. Writing NULL writes the
 * fill value. */
bool mv_h5_write(hid_t dataset, mv_h5_type type, const void *values);
bool mv_h5_read(hid_t dataset, mv_h5_type type, void *values);
/* Moves `count` entries of the first dimension, from `first`. */
bool mv_h5_transfer_rows(hid_t dataset, mv_h5_type type, int first, int count, void *values,
                         bool writing);

/* In place of any of that name. */
bool mv_h5_write_attribute(hid_t object, const mv_attribute *attribute);
bool mv_h5_read_attribute(hid_t object, const char *name, mv_attribute *attribute);

#endif
