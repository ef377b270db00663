/* Starting MPI, which the library leaves to its program. */
#ifndef CLI_LAUNCH_H
#define CLI_LAUNCH_H

#include "marevo/error.h"

/* Unless it fails, the caller ends with MPI_Finalize(). */
mv_status launch_mpi(mv_error *error);

#endif
