/* The files that say what a sweep's folder holds: sweep.conf and manifest.csv. */
#ifndef MV_SWEEP_FOLDER_H
#define MV_SWEEP_FOLDER_H

#include "sweep/sweep.h"

/* Fills in an empty sweep. It is left with no seed if the folder holds no sweep, or is not there.
 */
mv_status mv_sweep_read_folder(mv_sweep *s, mv_error *error);
/* The caller holds the lock on the manifest. Files that are up to date are left alone. */
mv_status mv_sweep_write_folder(const mv_sweep *s, mv_error *error);

#endif
