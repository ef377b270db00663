/* An evaluator on the processes of a communicator that the caller lends. This is libmarevo_mpi,
 * which goes with the libmarevo of its own release. Starting and ending MPI is left to the caller.
 */
#ifndef MAREVO_MPI_H
#define MAREVO_MPI_H

#include <mpi.h>

#include "marevo/evaluator.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Every rank calls it, and later mv_evaluator_free(), before MPI_Finalize(). It talks on a
 * duplicate of `comm`, from the calling thread alone. All ranks take rank 0's `threads`, of which
 * more than one needs MPI_THREAD_FUNNELED. Only rank 0 may give it work. */
mv_status mv_evaluator_new_mpi(MPI_Comm comm, int threads, mv_evaluator **evaluator,
                               mv_error *error);

/* The same for other languages, by the communicator's Fortran handle. */
mv_status mv_evaluator_new_fortran(int comm, int threads, mv_evaluator **evaluator,
                                   mv_error *error);

/* For the other ranks: does what rank 0 sends, until that dismisses them or frees its evaluator. A
 * failure is reported there, once. On these ranks mv_evaluator_free() serves first, if need be. */
mv_status mv_evaluator_serve(mv_evaluator *evaluator, mv_error *error);
/* For rank 0: lets the others return from mv_evaluator_serve(). They may serve again later. */
mv_status mv_evaluator_dismiss(mv_evaluator *evaluator, mv_error *error);

/* After a stop, rank 0 waits ten seconds for the others, and then returns without them. If this
 * says that it did, MPI_Finalize() would hang: close the run, and call MPI_Abort(). */
bool mv_evaluator_has_lost_ranks(const mv_evaluator *evaluator);

#ifdef __cplusplus
}
#endif

#endif
