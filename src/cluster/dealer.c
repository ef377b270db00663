#include "cluster/dealer.h"

#include <stdlib.h>

enum { NOBODY = -1 };

typedef struct mv_post {
    int rank;
    int leader;         /* of the team that it is in, or NOBODY */
    int job, team_size; /* if it leads */
    char *text;
} mv_post;

void mv_crew_post(const mv_cluster *cluster, int rank, int tag, const void *data, size_t size)
{
    MPI_Request request;
    MPI_Isend(data, (int)size, MPI_BYTE, rank, tag, cluster->comm, &request);
    MPI_Request_free(&request);
} // NOLINT(clang-analyzer-optin.mpi.MPI-Checker): a freed request needs no wait

static void recruit(mv_dealer *d, mv_post *leader, mv_post *post)
{
    post->leader = leader->rank;
    leader->team_size++;
    mv_crew_post(d->cluster, leader->rank, MV_TAG_RECRUIT, &post->rank, sizeof post->rank);
}

/* Of the smallest teams, the one that began last and so has most to do. */
static mv_post *neediest_leader(const mv_dealer *d)
{
    mv_post *best = NULL;
    for (mv_post *p = d->posts; p < d->posts + d->cluster->size; p++)
        if (p->leader == p->rank && (!best || p->team_size < best->team_size ||
                                     (p->team_size == best->team_size && p->job > best->job)))
            best = p;
    return best;
}

static void employ(mv_dealer *d, mv_post *post)
{
    while (!d->halted && d->dealt < d->jobs->count) {
        size_t size;
        post->job = d->dealt++;
        post->text = d->jobs->describe(d->jobs->self, post->job, &size);
        if (post->text) {
            post->leader = post->rank;
            post->team_size++;
            d->under_way++;
            mv_crew_post(d->cluster, post->rank, MV_TAG_JOB, post->text, size);
            return;
        }
        mv_job_result result = {0};
        result.status = MV_NO_MEMORY(&result.error);
        d->jobs->record(d->jobs->self, post->job, &result);
    }
    mv_post *leader = d->halted ? NULL : neediest_leader(d);
    if (leader)
        recruit(d, leader, post);
}

static void halt(mv_dealer *d)
{
    for (int rank = 0; !d->halted && rank < d->cluster->size; rank++)
        mv_crew_post(d->cluster, rank, MV_TAG_HALT, NULL, 0);
    d->halted = true;
}

static void employ_the_idle(mv_dealer *d)
{
    for (int rank = 0; rank < d->cluster->size; rank++)
        if (d->posts[rank].leader == NOBODY)
            employ(d, &d->posts[rank]);
}

bool mv_dealer_open(mv_dealer *dealer, mv_cluster *cluster, const mv_jobs *jobs)
{
    mv_post *posts = calloc((size_t)cluster->size, sizeof *posts);
    *dealer = (mv_dealer){.cluster = cluster, .jobs = jobs, .posts = posts};
    if (!posts)
        return false;
    for (int rank = 0; rank < cluster->size; rank++)
        posts[rank] = (mv_post){.rank = rank, .leader = NOBODY};

    /* With ranks to spare, teams start whole. Neighbours go together, as they share a host. */
    mv_post *leader = posts;
    for (int rank = 1; jobs->count > 0 && rank < cluster->size; rank++) {
        const int64_t count = jobs->count;
        if (rank * count / cluster->size > (rank - 1) * count / cluster->size)
            leader = &posts[rank];
        else
            recruit(dealer, leader, &posts[rank]);
    }
    employ_the_idle(dealer);
    return true;
}

static void take_result(mv_dealer *d, int rank)
{
    mv_job_result result;
    MPI_Recv(&result, sizeof result, MPI_BYTE, rank, MV_TAG_RESULT, d->cluster->comm,
             MPI_STATUS_IGNORE);
    mv_post *leader = &d->posts[rank];
    const int job = leader->job;
    free(leader->text);
    leader->team_size = 0;
    d->under_way--;
    for (mv_post *p = d->posts; p < d->posts + d->cluster->size; p++)
        if (p->leader == rank)
            p->leader = NOBODY;
    if (result.status == MV_STOPPED)
        halt(d);
    employ_the_idle(d);
    d->jobs->record(d->jobs->self, job, &result);
}

void mv_dealer_attend(mv_dealer *dealer)
{
    if (dealer->cluster->stop_requested())
        halt(dealer);
    for (int waiting = true; waiting;) {
        MPI_Status probed;
        MPI_Iprobe(MPI_ANY_SOURCE, MV_TAG_RESULT, dealer->cluster->comm, &waiting, &probed);
        if (waiting)
            take_result(dealer, probed.MPI_SOURCE);
    }
}

void mv_dealer_close(mv_dealer *dealer)
{
    /* Recruits' names are sent from the posts, and a reply shows that each rank has had them. */
    for (int rank = 1; rank < dealer->cluster->size; rank++)
        MPI_Ssend(NULL, 0, MPI_BYTE, rank, MV_TAG_HALT, dealer->cluster->comm);
    free(dealer->posts);
}
