/* Starting and ending MPI, which the library leaves to its program. A build without MPI has
 * launch_alone.c in place of launch.c. */
#ifndef CLI_LAUNCH_H
#define CLI_LAUNCH_H

#include "marevo/evaluator.h"

/* Unless it fails, the caller ends with launch_end(). */
mv_status launch_begin(int *rank, mv_error *error);
/* An evaluator on all ranks, with rank 0's threads. */
mv_status launch_evaluator(int threads, mv_evaluator **evaluator, mv_error *error);
/* Frees the evaluator, which may be NULL; the other ranks first serve it. */
void launch_end(mv_evaluator *evaluator, int exit_status);

#endif
