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

/* For the other ranks: plays what rank 0 sends, until that frees its evaluator. A failure in play
 * is reported there, once. On these ranks mv_evaluator_free() serves first, if need be. */
mv_status mv_evaluator_serve(mv_evaluator *evaluator, mv_error *error);

#ifdef __cplusplus
}
#endif

#endif
