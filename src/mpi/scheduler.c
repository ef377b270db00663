#include "mpi/scheduler.h"

#include <stdlib.h>

#include "base/clock.h"

enum { NOBODY = -1 };

static void recruit(mv_scheduler *s, mv_slot *leader, mv_slot *slot)
{
    slot->leader = leader->rank;
    leader->team_size++;
    mv_cluster_post(s->cluster, leader->rank, MV_TAG_RECRUIT, &slot->rank, sizeof slot->rank);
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
            s->cluster->waiter.heard_at[slot->rank] = mv_clock_nanoseconds();
            mv_cluster_post(s->cluster, slot->rank, MV_TAG_JOB, slot->text, size);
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
        mv_cluster_post(s->cluster, rank, MV_TAG_HALT, NULL, 0);
    /* A team's leader may itself wait for a frozen rank before it saves its run. */
    if (!s->halted)
        s->cluster->waiter.stopped_at = mv_clock_nanoseconds() + INT64_C(5000000000);
    s->halted = true;
}

static void employ_the_idle(mv_scheduler *s)
{
    for (int rank = 0; rank < s->cluster->size; rank++)
        if (s->slots[rank].leader == NOBODY)
            employ(s, &s->slots[rank]);
}

void mv_scheduler_open(mv_scheduler *scheduler)
{
    const mv_cluster *cluster = scheduler->cluster;
    const mv_jobs *jobs = scheduler->jobs;
    mv_slot *slots = scheduler->slots;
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
}

static void take_result(mv_scheduler *s, int rank)
{
    mv_job_report report;
    MPI_Status received;
    int size;
    MPI_Recv(&report, sizeof report, MPI_BYTE, rank, MV_TAG_REPORT, s->cluster->comm, &received);
    MPI_Get_count(&received, MPI_BYTE, &size);
    s->cluster->waiter.heard_at[rank] = size == 0 ? mv_clock_nanoseconds() : 0;
    if (size == 0)
        return;
    s->has_lost_ranks |= report.has_lost_ranks;
    mv_slot *leader = &s->slots[rank];
    const int job = leader->job;
    free(leader->text);
    leader->team_size = 0;
    s->under_way--;
    for (mv_slot *p = s->slots; p < s->slots + s->cluster->size; p++)
        if (p->leader == rank)
            p->leader = NOBODY;
    if (report.result.status == MV_STOPPED || report.has_lost_ranks)
        halt(s);
    employ_the_idle(s);
    s->jobs->record(s->jobs->self, job, &report.result);
}

void mv_scheduler_attend(mv_scheduler *scheduler)
{
    if (mv_stop_is_requested(&scheduler->cluster->evaluator->stop))
        halt(scheduler);
    mv_waiter_check(&scheduler->cluster->waiter, 0);
    for (int waiting = true; waiting;) {
        MPI_Status probed;
        MPI_Iprobe(MPI_ANY_SOURCE, MV_TAG_REPORT, scheduler->cluster->comm, &waiting, &probed);
        if (waiting)
            take_result(scheduler, probed.MPI_SOURCE);
    }
}

void mv_scheduler_close(mv_scheduler *scheduler)
{
    mv_cluster *c = scheduler->cluster;
    c->waiter.gave_up |= scheduler->has_lost_ranks;
    /* Recruits' names are sent from the slots, and a reply shows that each rank has had them. */
    for (int rank = 1; rank < c->size && !c->waiter.gave_up; rank++) {
        MPI_Request request;
        MPI_Issend(NULL, 0, MPI_BYTE, rank, MV_TAG_CLOSE, c->comm, &request);
        mv_wait(&c->waiter, &request, MPI_STATUS_IGNORE, NULL, NULL);
    }
}
