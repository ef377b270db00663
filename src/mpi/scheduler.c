#include "mpi/scheduler.h"

#include <stdlib.h>

enum { NOBODY = -1 };

typedef struct mv_slot {
    int rank;
    int leader;         /* of the team that it is in, or NOBODY */
    int job, team_size; /* if it leads */
    char *text;
} mv_slot;

void mv_job_pool_send(const mv_cluster *cluster, int rank, int tag, const void *data, size_t size)
{
    MPI_Request request;
    MPI_Isend(data, (int)size, MPI_BYTE, rank, tag, cluster->comm, &request);
    MPI_Request_free(&request);
} // NOLINT(clang-analyzer-optin.mpi.MPI-Checker): a freed request needs no wait

static void recruit(mv_scheduler *s, mv_slot *leader, mv_slot *slot)
{
    slot->leader = leader->rank;
    leader->team_size++;
    mv_job_pool_send(s->cluster, leader->rank, MV_TAG_RECRUIT, &slot->rank, sizeof slot->rank);
}

/* Of the smallest teams, the one that began last and so has most to do. */
static mv_slot *neediest_leader(const mv_scheduler *s)
{
    mv_slot *best = NULL;
    for (mv_slot *p = s->slots; p < s->slots + s->cluster->size; p++)
        if (p->leader == p->rank && (!best || p->team_size < best->team_size ||
                                     (p->team_size == best->team_size && p->job > best->job)))
            best = p;
    return best;
}

static void employ(mv_scheduler *s, mv_slot *slot)
{
    while (!s->halted && s->dealt < s->jobs->count) {
        size_t size;
        slot->job = s->dealt++;
        slot->text = s->jobs->describe(s->jobs->self, slot->job, &size);
        if (slot->text) {
            slot->leader = slot->rank;
            slot->team_size++;
            s->under_way++;
            mv_job_pool_send(s->cluster, slot->rank, MV_TAG_JOB, slot->text, size);
            return;
        }
        mv_job_result result = {0};
        result.status = MV_NO_MEMORY(&result.error);
        s->jobs->record(s->jobs->self, slot->job, &result);
    }
    mv_slot *leader = s->halted ? NULL : neediest_leader(s);
    if (leader)
        recruit(s, leader, slot);
}

static void halt(mv_scheduler *s)
{
    for (int rank = 0; !s->halted && rank < s->cluster->size; rank++)
        mv_job_pool_send(s->cluster, rank, MV_TAG_HALT, NULL, 0);
    s->halted = true;
}

static void employ_the_idle(mv_scheduler *s)
{
    for (int rank = 0; rank < s->cluster->size; rank++)
        if (s->slots[rank].leader == NOBODY)
            employ(s, &s->slots[rank]);
}

bool mv_scheduler_open(mv_scheduler *scheduler, mv_cluster *cluster, const mv_jobs *jobs)
{
    mv_slot *slots = calloc((size_t)cluster->size, sizeof *slots);
    *scheduler = (mv_scheduler){.cluster = cluster, .jobs = jobs, .slots = slots};
    if (!slots)
        return false;
    for (int rank = 0; rank < cluster->size; rank++)
        slots[rank] = (mv_slot){.rank = rank, .leader = NOBODY};

    /* With ranks to spare, teams start whole. Neighbours go together, as they share a host. */
    mv_slot *leader = slots;
    for (int rank = 1; jobs->count > 0 && rank < cluster->size; rank++) {
        const int64_t count = jobs->count;
        if (rank * count / cluster->size > (rank - 1) * count / cluster->size)
            leader = &slots[rank];
        else
            recruit(scheduler, leader, &slots[rank]);
    }
    employ_the_idle(scheduler);
    return true;
}

static void take_result(mv_scheduler *s, int rank)
{
    mv_job_result result;
    MPI_Recv(&result, sizeof result, MPI_BYTE, rank, MV_TAG_RESULT, s->cluster->comm,
             MPI_STATUS_IGNORE);
    mv_slot *leader = &s->slots[rank];
    const int job = leader->job;
    free(leader->text);
    leader->team_size = 0;
    s->under_way--;
    for (mv_slot *p = s->slots; p < s->slots + s->cluster->size; p++)
        if (p->leader == rank)
            p->leader = NOBODY;
    if (result.status == MV_STOPPED)
        halt(s);
    employ_the_idle(s);
    s->jobs->record(s->jobs->self, job, &result);
}

void mv_scheduler_attend(mv_scheduler *scheduler)
{
    if (mv_stop_is_requested(&scheduler->cluster->evaluator.stop))
        halt(scheduler);
    for (int waiting = true; waiting;) {
        MPI_Status probed;
        MPI_Iprobe(MPI_ANY_SOURCE, MV_TAG_RESULT, scheduler->cluster->comm, &waiting, &probed);
        if (waiting)
            take_result(scheduler, probed.MPI_SOURCE);
    }
}

void mv_scheduler_close(mv_scheduler *scheduler)
{
    /* Recruits' names are sent from the slots, and a reply shows that each rank has had them. */
    for (int rank = 1; rank < scheduler->cluster->size; rank++)
        MPI_Ssend(NULL, 0, MPI_BYTE, rank, MV_TAG_HALT, scheduler->cluster->comm);
    free(scheduler->slots);
}
