/* The right to write a run. HDF5's own locks are off, so that notebooks can read at any time. */
#ifndef MV_STORE_CLAIM_H
#define MV_STORE_CLAIM_H

#include <limits.h>
#include <stdbool.h>

#include "base/error.h"

/* Starts as {0}. */
typedef struct mv_claim {
    bool held;
    int descriptor;
    char path[PATH_MAX];
} mv_claim;

/* MV_BAD_INPUT if another process holds it, or the folder cannot be written. */
mv_status mv_claim_take(mv_claim *claim, const char *run_path, mv_error *error);
void mv_claim_release(mv_claim *claim);

#endif
