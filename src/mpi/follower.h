/* The other ranks' part in a batch. */
#ifndef MV_MPI_FOLLOWER_H
#define MV_MPI_FOLLOWER_H

#include "mpi/cluster.h"

/* Plays what the leader sends until it closes. Failures go to the leader, to be reported once. */
void mv_cluster_follow(mv_cluster *cluster);

#endif
