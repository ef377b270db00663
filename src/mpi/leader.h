/* The leader's part in a batch. */
#ifndef MV_MPI_LEADER_H
#define MV_MPI_LEADER_H

#include "mpi/cluster.h"

/* An evaluator's `play`, whose self is the cluster. */
mv_status mv_cluster_lead(void *self, const mv_batch *batch, mv_outcome *outcomes,
                          mv_effort *effort, mv_error *error);

#endif
