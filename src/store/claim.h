/* The right to write a file. HDF5's own locks are off, so that notebooks can read at any time. */
#ifndef MV_STORE_CLAIM_H
#define MV_STORE_CLAIM_H

#include <limits.h>
#include <stdbool.h>

#include "base/error.h"

/* Starts as {0}. */
typedef struct mv_claim {
    bool held, taken_by_another;
    int descriptor;
    char path[PATH_MAX];
} mv_claim;

/* MV_BAD_INPUT if another process holds it, the folder cannot be written, or its file system has
 * no locks. */
mv_status mv_claim_take(mv_claim *claim, const char *path, mv_error *error);
void mv_claim_release(mv_claim *claim);

/* Never ask about a claim of this process: to ask would end it. */
bool mv_claim_is_taken(const char *path);
/* MAREVO_LOCKS=off, by which the user vouches that there is no second writer. */
bool mv_claims_are_off(void);

#endif
