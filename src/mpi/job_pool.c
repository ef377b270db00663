/* A rank's part in the pool: it leads a job, follows in one, or waits. See scheduler.h. */
#include "mpi/job_pool.h"

#include <stdlib.h>
#include <time.h>

#include "base/clock.h"
#include "mpi/scheduler.h"

static const double seconds_between_looks = 0.0005;

typedef struct worker {
    mv_cluster *cluster;
    mv_scheduler *scheduler; /* on the root */
    mv_evaluator team;       /* it has a cluster while this rank is in a team */
    int *roster;             /* the team's ranks, its leader first; there is room for all */
    int roster_size;
    mv_job_report report;
    bool is_leading, halted;
    double looked_at, spoke_at;
} worker;

static bool has_mail(const worker *w, int source, int tag, MPI_Status *probed)
{
    int waiting;
    MPI_Iprobe(source, tag, w->cluster->comm, &waiting, probed);
    return waiting;
}

/* Teams ask this between their steps, which gives the scheduler its turn. */
static bool should_stop(void *context)
{
    worker *w = context;
    const double now = mv_clock_seconds();
    if (now - w->looked_at >= seconds_between_looks) {
        w->looked_at = now;
        if (w->scheduler)
            mv_scheduler_attend(w->scheduler);
        w->halted |= has_mail(w, MV_ROOT, MV_TAG_HALT, MPI_STATUS_IGNORE);
    }
    if (w->cluster->rank != MV_ROOT && w->is_leading &&
        now - w->spoke_at > MV_SECONDS_BETWEEN_SIGNS_OF_LIFE) {
        w->spoke_at = now;
        mv_cluster_post(w->cluster, MV_ROOT, MV_TAG_REPORT, NULL, 0);
    }
    return w->halted || mv_stop_is_requested(&w->cluster->evaluator->stop);
}

static void take_recruit(worker *w)
{
    MPI_Recv(&w->roster[w->roster_size++], sizeof *w->roster, MPI_BYTE, MV_ROOT, MV_TAG_RECRUIT,
             w->cluster->comm, MPI_STATUS_IGNORE);
}

static void leave_team(worker *w)
{
    if (w->team.cluster) {
        w->report.has_lost_ranks |= mv_evaluator_has_lost_ranks(&w->team);
        mv_cluster_free(w->team.cluster);
    }
    w->team.cluster = NULL;
}

/* Collective among the first `count` ranks of the roster. */
static bool join_team(worker *w, int count)
{
    const mv_cluster *whole = w->cluster;
    MPI_Comm comm;
    if (count == 1) {
        MPI_Comm_dup(MPI_COMM_SELF, &comm);
    } else {
        MPI_Group all, some;
        MPI_Comm_group(whole->for_teams, &all);
        MPI_Group_incl(all, count, w->roster, &some);
        MPI_Comm_create_group(whole->for_teams, some, w->roster[0], &comm);
        MPI_Group_free(&some);
        MPI_Group_free(&all);
    }
    w->team = *whole->evaluator;
    w->team.cluster = NULL;
    w->team.stop = (mv_stop){should_stop, w};
    return mv_cluster_join(&w->team, comm, whole->jobs);
}

static mv_status form_team(worker *w, mv_error *error)
{
    leave_team(w);
    for (int i = 1; i < w->roster_size; i++)
        MPI_Send(w->roster, w->roster_size, MPI_INT, w->roster[i], MV_TAG_ROSTER, w->cluster->comm);
    return join_team(w, w->roster_size) ? MV_OK : MV_NO_MEMORY(error);
}

static mv_status grow_and_run(void *self, const mv_map *map, int function, mv_error *error)
{
    worker *w = self;
    /* A map may be too short for its team to ask. */
    if (should_stop(w))
        return MV_STOP(error, "stopped");
    while (has_mail(w, MV_ROOT, MV_TAG_RECRUIT, MPI_STATUS_IGNORE))
        take_recruit(w);
    if (w->roster_size > w->team.ranks)
        MV_TRY(form_team(w, error));
    return mv_cluster_run_map(w->team.cluster, map, function, error);
}

/* NULL if there is no memory for it. The message is used up all the same, by cutting it short. */
static char *receive_text(MPI_Comm comm, const MPI_Status *probed)
{
    int size;
    MPI_Get_count(probed, MPI_BYTE, &size);
    char *text = malloc((size_t)size + 1);
    MPI_Errhandler usual;
    MPI_Comm_get_errhandler(comm, &usual);
    MPI_Comm_set_errhandler(comm, text ? usual : MPI_ERRORS_RETURN);
    MPI_Recv(text, text ? size : 0, MPI_BYTE, MV_ROOT, MV_TAG_JOB, comm, MPI_STATUS_IGNORE);
    MPI_Comm_set_errhandler(comm, usual);
    MPI_Errhandler_free(&usual);
    return text;
}

static void lead_job(worker *w, const MPI_Status *probed)
{
    static const mv_cluster_operations growing = {grow_and_run};
    char *text = receive_text(w->cluster->comm, probed);
    w->report = (mv_job_report){0};
    mv_job_result *result = &w->report.result;
    w->is_leading = true;
    result->status = text ? form_team(w, &result->error) : MV_NO_MEMORY(&result->error);
    if (result->status == MV_OK) {
        mv_evaluator evaluator = w->team;
        evaluator.operations = &growing;
        evaluator.cluster = w;
        evaluator.job_function(text, &evaluator, result);
    }
    leave_team(w);
    w->is_leading = false;
    w->roster_size = 1;
    free(text);
    if (w->scheduler)
        mv_cluster_post(w->cluster, MV_ROOT, MV_TAG_REPORT, &w->report, sizeof w->report);
    else
        MPI_Send(&w->report, sizeof w->report, MPI_BYTE, MV_ROOT, MV_TAG_REPORT, w->cluster->comm);
}

/* Ranks join a team only once all jobs are begun, so this rank's own roster is of no more use. */
static void join_job(worker *w, const MPI_Status *probed)
{
    int size;
    MPI_Get_count(probed, MPI_INT, &size);
    MPI_Recv(w->roster, size, MPI_INT, probed->MPI_SOURCE, MV_TAG_ROSTER, w->cluster->comm,
             MPI_STATUS_IGNORE);
    join_team(w, size);
    leave_team(w); /* which first serves it */
}

/* Returns when the pool is closed or, on the root, when all jobs have ended. */
static void serve(worker *w)
{
    w->roster[w->roster_size++] = w->cluster->rank;
    while (!w->cluster->waiter.gave_up) {
        if (w->scheduler)
            mv_scheduler_attend(w->scheduler);
        MPI_Status probed;
        if (!has_mail(w, MPI_ANY_SOURCE, MPI_ANY_TAG, &probed)) {
            if (w->scheduler && w->scheduler->under_way == 0)
                return;
            nanosleep(&(struct timespec){.tv_nsec = 100000}, NULL);
        } else if (probed.MPI_TAG == MV_TAG_JOB) {
            lead_job(w, &probed);
        } else if (probed.MPI_TAG == MV_TAG_ROSTER) {
            join_job(w, &probed);
        } else if (probed.MPI_TAG == MV_TAG_RECRUIT) {
            take_recruit(w);
        } else if (probed.MPI_TAG != MV_TAG_REPORT) {
            MPI_Recv(NULL, 0, MPI_BYTE, MV_ROOT, probed.MPI_TAG, w->cluster->comm,
                     MPI_STATUS_IGNORE);
            if (probed.MPI_TAG == MV_TAG_CLOSE)
                return;
            w->halted = true;
        }
    }
}

mv_status mv_job_pool_run(void *cluster, const mv_jobs *jobs, mv_error *error)
{
    mv_cluster *c = cluster;
    if (c->rank != MV_ROOT)
        return MV_REFUSE(error, "only rank 0 gives an evaluator work; the others serve it");
    mv_scheduler scheduler = {c, jobs, calloc((size_t)c->size, sizeof *scheduler.slots)};
    worker w = {c, &scheduler, .roster = calloc((size_t)c->size, sizeof *w.roster)};
    const bool is_ready = mv_cluster_announce(c, MV_RUN_JOBS) &&
                          mv_all_agree(&c->waiter, scheduler.slots && w.roster, c->comm) &&
                          scheduler.slots && w.roster;
    if (is_ready) {
        mv_scheduler_open(&scheduler);
        serve(&w);
        mv_scheduler_close(&scheduler);
    }
    free(scheduler.slots);
    free(w.roster);
    if (!is_ready && !c->waiter.gave_up)
        return MV_NO_MEMORY(error);
    return scheduler.dealt == jobs->count && scheduler.under_way == 0 ? MV_OK
                                                                      : MV_STOP(error, "stopped");
}

void mv_job_pool_serve(mv_cluster *cluster)
{
    worker w = {cluster, .roster = calloc((size_t)cluster->size, sizeof *w.roster)};
    if (mv_all_agree(&cluster->waiter, w.roster, cluster->comm) && w.roster)
        serve(&w);
    free(w.roster);
}
