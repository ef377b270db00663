/* A rank's part in the crew: it leads a job, follows in one, or waits. See dealer.h. */
#include <stdlib.h>
#include <time.h>

#include "base/clock.h"
#include "cluster/dealer.h"

static const double seconds_between_looks = 0.0005;

typedef struct hand {
    mv_cluster *cluster;
    mv_job_work *work;
    mv_dealer *dealer; /* on the cluster's leader */
    mv_cluster *team;  /* while it leads a job */
    int *roster;       /* the leader first; there is room for all ranks */
    int roster_size;
    mv_job_result result;
    bool halted;
    double looked_at;
} hand;

/* A stop request takes no argument, and a process is one rank. */
static hand *this_hand;

static bool has_mail(const hand *h, int source, int tag, MPI_Status *probed)
{
    int waiting;
    MPI_Iprobe(source, tag, h->cluster->comm, &waiting, probed);
    return waiting;
}

/* Teams ask this between their steps, which gives the dealer its turn. */
static bool should_stop(void)
{
    hand *h = this_hand;
    const double now = mv_clock_seconds();
    if (now - h->looked_at >= seconds_between_looks) {
        h->looked_at = now;
        if (h->dealer)
            mv_dealer_attend(h->dealer);
        h->halted |= has_mail(h, MV_LEADER, MV_TAG_HALT, MPI_STATUS_IGNORE);
    }
    return h->halted || h->cluster->stop_requested();
}

static void take_recruit(hand *h)
{
    MPI_Recv(&h->roster[h->roster_size++], sizeof *h->roster, MPI_BYTE, MV_LEADER, MV_TAG_RECRUIT,
             h->cluster->comm, MPI_STATUS_IGNORE);
}

static mv_status form_team(hand *h, mv_error *error)
{
    if (h->team)
        mv_cluster_close(h->team);
    for (int i = 1; i < h->roster_size; i++)
        MPI_Send(h->roster, h->roster_size, MPI_INT, h->roster[i], MV_TAG_ROSTER, h->cluster->comm);
    h->team = mv_cluster_team(h->roster, h->roster_size, should_stop);
    return h->team ? MV_OK : MV_NO_MEMORY(error);
}

static mv_status play(void *self, const mv_batch *batch, mv_outcome *outcomes, mv_effort *effort,
                      mv_error *error)
{
    hand *h = self;
    /* A batch may be too short for its team to ask. */
    if (should_stop()) {
        mv_error_set(error, "stopped");
        return MV_STOPPED;
    }
    while (has_mail(h, MV_LEADER, MV_TAG_RECRUIT, MPI_STATUS_IGNORE))
        take_recruit(h);
    if (h->roster_size > h->team->size)
        MV_TRY(form_team(h, error));
    const mv_evaluator team = mv_cluster_evaluator(h->team);
    return team.play(team.self, batch, outcomes, effort, error);
}

/* A rank that cannot even hold a message has no way left to tell the others. */
static void *allocate(const mv_cluster *cluster, size_t size)
{
    void *bytes = malloc(size);
    if (!bytes)
        MPI_Abort(cluster->comm, EXIT_FAILURE);
    return bytes;
}

static void lead_job(hand *h, const MPI_Status *probed)
{
    int size;
    MPI_Get_count(probed, MPI_BYTE, &size);
    char *text = allocate(h->cluster, (size_t)size + 1);
    MPI_Recv(text, size, MPI_BYTE, MV_LEADER, MV_TAG_JOB, h->cluster->comm, MPI_STATUS_IGNORE);
    h->result = (mv_job_result){0};
    h->result.status = form_team(h, &h->result.error);
    if (h->team)
        h->work(text, h->team, &(mv_evaluator){play, h}, &h->result);
    if (h->team)
        mv_cluster_close(h->team);
    h->team = NULL;
    h->roster_size = 1;
    free(text);
    if (h->dealer)
        mv_crew_post(h->cluster, MV_LEADER, MV_TAG_RESULT, &h->result, sizeof h->result);
    else
        MPI_Send(&h->result, sizeof h->result, MPI_BYTE, MV_LEADER, MV_TAG_RESULT,
                 h->cluster->comm);
}

/* Ranks follow only once all jobs are dealt, so this rank's own roster is of no more use. */
static void follow_job(hand *h, const MPI_Status *probed)
{
    int size;
    MPI_Get_count(probed, MPI_INT, &size);
    MPI_Recv(h->roster, size, MPI_INT, probed->MPI_SOURCE, MV_TAG_ROSTER, h->cluster->comm,
             MPI_STATUS_IGNORE);
    mv_cluster *team = mv_cluster_team(h->roster, size, should_stop);
    if (team) {
        mv_cluster_follow(team);
        mv_cluster_close(team);
    }
}

/* Returns when the crew is disbanded or, on the dealer, when all jobs have ended. */
static void serve(hand *h)
{
    for (;;) {
        if (h->dealer)
            mv_dealer_attend(h->dealer);
        MPI_Status probed;
        if (!has_mail(h, MPI_ANY_SOURCE, MPI_ANY_TAG, &probed)) {
            if (h->dealer && h->dealer->under_way == 0)
                return;
            nanosleep(&(struct timespec){.tv_nsec = 100000}, NULL);
        } else if (probed.MPI_TAG == MV_TAG_JOB) {
            lead_job(h, &probed);
        } else if (probed.MPI_TAG == MV_TAG_ROSTER) {
            follow_job(h, &probed);
        } else if (probed.MPI_TAG == MV_TAG_RECRUIT) {
            take_recruit(h);
        } else if (probed.MPI_TAG != MV_TAG_RESULT) {
            MPI_Recv(NULL, 0, MPI_BYTE, MV_LEADER, probed.MPI_TAG, h->cluster->comm,
                     MPI_STATUS_IGNORE);
            if (probed.MPI_TAG == MV_TAG_DISBAND)
                return;
            h->halted = true;
        }
    }
}

static void take_part(mv_cluster *cluster, mv_job_work *work, mv_dealer *dealer)
{
    hand h = {.cluster = cluster, .work = work, .dealer = dealer, .roster_size = 1};
    h.roster = allocate(cluster, (size_t)cluster->size * sizeof *h.roster);
    h.roster[0] = cluster->rank;
    this_hand = &h;
    serve(&h);
    this_hand = NULL;
    free(h.roster);
}

mv_status mv_crew_lead(mv_cluster *cluster, const mv_jobs *jobs, mv_job_work *work, mv_error *error)
{
    mv_dealer dealer;
    if (!mv_dealer_open(&dealer, cluster, jobs))
        return MV_NO_MEMORY(error);
    take_part(cluster, work, &dealer);
    mv_dealer_close(&dealer);
    if (dealer.dealt == jobs->count)
        return MV_OK;
    mv_error_set(error, "stopped");
    return MV_STOPPED;
}

void mv_crew_serve(mv_cluster *cluster, mv_job_work *work)
{
    take_part(cluster, work, NULL);
}

void mv_crew_disband(mv_cluster *cluster)
{
    for (int rank = 1; rank < cluster->size; rank++)
        MPI_Send(NULL, 0, MPI_BYTE, rank, MV_TAG_DISBAND, cluster->comm);
}
