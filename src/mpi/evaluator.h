/* Making and releasing clusters. */
#ifndef MV_MPI_EVALUATOR_H
#define MV_MPI_EVALUATOR_H

#include "mpi/cluster.h"

/* A cluster of some of the ranks, led by the first. They all call it, and all get NULL if any has
 * no memory. Free its evaluator before that of the whole. */
mv_cluster *mv_cluster_team(const mv_cluster *whole, const int *ranks, int count, mv_stop stop);

#endif
