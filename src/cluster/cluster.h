/* Who plays what. Rank 0 leads: it hands out batches and plays too. The others follow. */
#ifndef MV_CLUSTER_CLUSTER_H
#define MV_CLUSTER_CLUSTER_H

#include "evolve/batch.h"

typedef struct mv_cluster mv_cluster;

/* Asked often, on every rank, while it plays. True on any rank ends the batch with MV_STOPPED. */
typedef bool mv_stop_request(void);

/* Starts MPI, once in a process. Every rank calls it, and mv_cluster_close() unless it fails. */
mv_status mv_cluster_open(mv_stop_request *stop_requested, mv_cluster **cluster, mv_error *error);
/* A cluster of the calling rank alone. Close it before the one that it came from. */
mv_status mv_cluster_alone(const mv_cluster *cluster, mv_cluster **alone, mv_error *error);
/* A cluster of some ranks of the opened one, led by the first. They all call it, and all get NULL
 * if any has no memory. Close it before the opened one. */
mv_cluster *mv_cluster_team(const int *ranks, int count, mv_stop_request *stop_requested);
/* On the leader, this is also what lets the followers return. */
void mv_cluster_close(mv_cluster *cluster);

int mv_cluster_size(const mv_cluster *cluster);
bool mv_cluster_is_leader(const mv_cluster *cluster);

/* Plays what the leader sends until it closes. Failures go to the leader, to be reported once. */
void mv_cluster_follow(mv_cluster *cluster);
/* For the leader. */
mv_evaluator mv_cluster_evaluator(mv_cluster *cluster);

/* For provenance: the distinct host names, separated by commas, and the MPI library. */
const char *mv_cluster_hosts(const mv_cluster *cluster);
const char *mv_cluster_library(const mv_cluster *cluster);

#endif
