/* The right to write a file. HDF5's own locks are off, so that notebooks can read at any time. */
#ifndef MV_BASE_LOCK_H
#define MV_BASE_LOCK_H

#include <limits.h>
#include <stdbool.h>

#include "base/error.h"

/* Starts as {0}. */
typedef struct mv_lock {
    bool held, taken_by_another;
    int descriptor;
    char path[PATH_MAX];
} mv_lock;

/* MV_BAD_INPUT if another holds it, the folder cannot be written, or its file system has
 * no locks. */
mv_status mv_lock_take(mv_lock *lock, const char *path, mv_error *error);
void mv_lock_release(mv_lock *lock);

bool mv_lock_is_taken(const char *path);
/* MAREVO_LOCKS=off, by which the user vouches that there is no second writer. */
bool mv_locks_are_off(void);

#endif
