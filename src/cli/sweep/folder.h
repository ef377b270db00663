/* The files that say what a sweep's folder holds: sweep.conf and manifest.csv. */
#ifndef CLI_SWEEP_FOLDER_H
#define CLI_SWEEP_FOLDER_H

#include "cli/sweep/sweep.h"

/* Fills in an empty sweep. It is left with no seed if the folder holds no sweep, or is not there.
 */
mv_status folder_read(sweep *s, mv_error *error);
/* The caller holds the claim on the manifest. Files that are up to date are left alone. */
mv_status folder_write(const sweep *s, mv_error *error);

#endif
