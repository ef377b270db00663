/* The crew's books, which the cluster's leader keeps between the steps of its own games.
 *
 * The dealer sends an idle rank a job, and gets its result. When no job is left, it names the idle
 * rank to a job's leader as a recruit. That leader, before its next batch, sends the new roster to
 * the whole team. A result frees the whole team, recruits that came too late among them. The dealer
 * never blocks, and no job waits for it. */
#ifndef MV_CLUSTER_DEALER_H
#define MV_CLUSTER_DEALER_H

#include "cluster/crew.h"
#include "cluster/protocol.h"

enum {
    MV_TAG_JOB = 100,
    MV_TAG_RESULT,
    MV_TAG_RECRUIT,
    MV_TAG_ROSTER,
    MV_TAG_HALT,
    MV_TAG_DISBAND,
};

typedef struct mv_dealer {
    mv_cluster *cluster;
    const mv_jobs *jobs;
    struct mv_post *posts; /* for each rank */
    int dealt, under_way;
    bool halted;
} mv_dealer;

/* Deals the first jobs. False if there is no memory; else call mv_dealer_close(). */
bool mv_dealer_open(mv_dealer *dealer, mv_cluster *cluster, const mv_jobs *jobs);
/* Takes in results and finds work for the ranks that they free. */
void mv_dealer_attend(mv_dealer *dealer);
void mv_dealer_close(mv_dealer *dealer);

/* Does not block, so the data must stay as it is until the receiver has it. */
void mv_crew_post(const mv_cluster *cluster, int rank, int tag, const void *data, size_t size);

#endif
