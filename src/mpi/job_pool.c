/* A rank's part in the pool: it leads a job, follows in one, or waits. See scheduler.w. */
#include "mpi/job_pool.h"

#include <stdlib.h>
#include <time.h>

#include "base/clock.h"
#include "mpi/evaluator.h"
#include "mpi/scheduler.h"

static const double seconds_between_looks = 0.0005;

typedef struct worker {
    mv_cluster *cluster;
    mv_job_work *work;
    mv_scheduler *scheduler; /* on the cluster's leader */
    mv_cluster *team;        /* while it leads a job */
    int *roster;             /* the leader first; there is room for all ranks */
    int roster_size;
    mv_job_result result;
    bool halted;
    double looked_at;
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
        w->halted |= has_mail(w, MV_LEADER, MV_TAG_HALT, MPI_STATUS_IGNORE);
    }
    return w->halted || mv_stop_is_requested(&w->cluster->evaluator.stop);
}

static void take_recruit(worker *w)
{
    MPI_Recv(&w->roster[w->roster_size++], sizeof *w->roster, MPI_BYTE, MV_LEADER, MV_TAG_RECRUIT,
             w->cluster->comm, MPI_STATUS_IGNORE);
}

static mv_status form_team(worker *w, mv_error *error)
{
    if (w->team)
        mv_evaluator_free(&w->team->evaluator);
    for (int i = 1; i < w->roster_size; i++)
        MPI_Send(w->roster, w->roster_size, MPI_INT, w->roster[i], MV_TAG_ROSTER, w->cluster->comm);
    w->team = mv_cluster_team(w->cluster, w->roster, w->roster_size, (mv_stop){should_stop, w});
    return w->team ? MV_OK : MV_NO_MEMORY(error);
}

static mv_status play(void *self, const mv_batch *batch, mv_outcome *outcomes, mv_effort *effort,
                      mv_error *error)
{
    worker *w = self;
    /* A batch may be too short for its team to ask. */
    if (should_stop(w))
        return MV_STOP(error, "stopped");
    while (has_mail(w, MV_LEADER, MV_TAG_RECRUIT, MPI_STATUS_IGNORE))
        take_recruit(w);
    if (w->roster_size > w->team->size)
        MV_TRY(form_team(w, error));
    return w->team->evaluator.play(w->team, batch, outcomes, effort, error);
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
    MPI_Recv(text, text ? size : 0, MPI_BYTE, MV_LEADER, MV_TAG_JOB, comm, MPI_STATUS_IGNORE);
    MPI_Comm_set_errhandler(comm, usual);
    MPI_Errhandler_free(&usual);
    return text;
}

static void lead_job(worker *w, const MPI_Status *probed)
{
    char *text = receive_text(w->cluster->comm, probed);
    w->result = (mv_job_result){0};
    w->result.status = text ? form_team(w, &w->result.error) : MV_NO_MEMORY(&w->result.error);
    if (w->team) {
        mv_evaluator growing = w->team->evaluator;
        growing.play = play;
        growing.self = w;
        w->work(text, &growing, &w->result);
    }
    if (w->team)
        mv_evaluator_free(&w->team->evaluator);
    w->team = NULL;
    w->roster_size = 1;
    free(text);
    if (w->scheduler)
        mv_job_pool_send(w->cluster, MV_LEADER, MV_TAG_RESULT, &w->result, sizeof w->result);
    else
        MPI_Send(&w->result, sizeof w->result, MPI_BYTE, MV_LEADER, MV_TAG_RESULT,
                 w->cluster->comm);
}

/* Ranks follow only once all jobs are dealt, so this rank's own roster is of no more use. */
static void follow_job(worker *w, const MPI_Status *probed)
{
    int size;
    MPI_Get_count(probed, MPI_INT, &size);
    MPI_Recv(w->roster, size, MPI_INT, probed->MPI_SOURCE, MV_TAG_ROSTER, w->cluster->comm,
             MPI_STATUS_IGNORE);
    mv_cluster *team = mv_cluster_team(w->cluster, w->roster, size, (mv_stop){should_stop, w});
    if (team)
        mv_evaluator_free(&team->evaluator); /* which first serves it */
}

/* Returns when the pool is closed or, on the scheduler, when all jobs have ended. */
static void serve(worker *w)
{
    for (;;) {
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
            follow_job(w, &probed);
        } else if (probed.MPI_TAG == MV_TAG_RECRUIT) {
            take_recruit(w);
        } else if (probed.MPI_TAG != MV_TAG_RESULT) {
            MPI_Recv(NULL, 0, MPI_BYTE, MV_LEADER, probed.MPI_TAG, w->cluster->comm,
                     MPI_STATUS_IGNORE);
            if (probed.MPI_TAG == MV_TAG_CLOSE)
                return;
            w->halted = true;
        }
    }
}

static void take_part(mv_cluster *cluster, mv_job_work *work, mv_scheduler *scheduler)
{
    worker w = {.cluster = cluster, .work = work, .scheduler = scheduler, .roster_size = 1};
    w.roster = cluster->roster;
    w.roster[0] = cluster->rank;

    serve(&w);
}

mv_status mv_job_pool_lead(mv_evaluator *evaluator, const mv_jobs *jobs, mv_job_work *work,
                           mv_error *error)
{
    mv_cluster *cluster = evaluator->self;
    mv_scheduler scheduler;
    if (!mv_scheduler_open(&scheduler, cluster, jobs))
        return MV_NO_MEMORY(error);
    take_part(cluster, work, &scheduler);
    mv_scheduler_close(&scheduler);
    return scheduler.dealt == jobs->count ? MV_OK : MV_STOP(error, "stopped");
}

void mv_job_pool_serve(mv_evaluator *evaluator, mv_job_work *work)
{
    take_part(evaluator->self, work, NULL);
}

void mv_job_pool_close(mv_evaluator *evaluator)
{
    const mv_cluster *cluster = evaluator->self;
    for (int rank = 1; rank < cluster->size; rank++)
        MPI_Send(NULL, 0, MPI_BYTE, rank, MV_TAG_CLOSE, cluster->comm);
}
