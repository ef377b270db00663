/* A map on ranks. See cluster.h. */
#include <string.h>

#include "base/clock.h"
#include "mpi/cluster.h"

/* With more ranks than this, the root runs no tasks, so that it answers at once. */
enum { MOST_RANKS_BESIDE_A_BUSY_ROOT = 32 };
enum { STEPS_BETWEEN_ANSWERS = 512, ANSWERS_TIMED = 64, NANOSECONDS_AN_ANSWER = 10000 };

static bool root_takes_part(const mv_cluster *c)
{
    return c->size <= MOST_RANKS_BESIDE_A_BUSY_ROOT;
}

/* The same on every rank. Its `most` is the size of a first block. */
static mv_schedule schedule_of(const mv_cluster *c, const mv_map *map)
{
    const int threads = c->evaluator->threads, ranks = c->size - !root_takes_part(c);
    mv_schedule s = mv_schedule_of(map, (mv_block){0, map->count}, ranks * threads);
    s.most = mv_schedule_share(&s, threads);
    return s;
}

static size_t results_size(const mv_map *map, int tasks)
{
    return (size_t)tasks * map->result_size;
}

/* Collective. All ranks know when a buffer must grow, and only then need they talk of memory. */
static bool make_room(mv_cluster *c, const mv_map *map, int largest_block)
{
    size_t sizes[MV_BUFFERS] = {
        [MV_RESULTS] = results_size(map, largest_block) + sizeof(mv_error),
        [MV_SUMS] = (size_t)map->sum_count * sizeof(int64_t) + 1,
    };
    bool must_grow = false, has_grown = true;
    for (int i = 0; i < MV_BUFFERS; i++) {
        const bool is_input = i < MV_MAP_INPUTS;
        const size_t size = is_input ? map->inputs[i].size : sizes[i];
        if (size <= c->room[i])
            continue;
        must_grow = true;
        c->room[i] = size + size / 4;
        if (is_input)
            c->hashes[i] = 0;
        if (!is_input || c->rank != MV_ROOT)
            has_grown &= mv_buffer_reserve(&c->buffers[i], c->room[i]);
    }
    if (!must_grow || mv_all_agree(&c->waiter, has_grown, c->comm))
        return true;
    memset(c->room, 0, sizeof c->room);
    return false;
}

/* Collective. On a worker, it points the map's inputs to its own copies. */
static bool share_inputs(mv_cluster *c, mv_map *map)
{
    for (int i = 0; i < MV_MAP_INPUTS; i++) {
        mv_input *input = &map->inputs[i];
        if (c->rank != MV_ROOT)
            input->bytes = input->size ? c->buffers[i].bytes : NULL;
        if (input->size == 0 || (input->hash && input->hash == c->hashes[i]))
            continue;
        c->hashes[i] = input->hash;
        if (!mv_broadcast(&c->waiter, (void *)input->bytes, input->size, c->comm))
            return false;
    }
    return true;
}

/* ---- The root ---- */

typedef struct root {
    mv_cluster *cluster;
    const mv_map *map;
    mv_schedule schedule; /* which its own threads take from too */
    int busy;             /* workers */
    int answers;
    int64_t timed_at;
    mv_status status;
    mv_error *error;
} root;

/* Only the first failure is reported. */
static void cancel(root *r, mv_status status, const char *message)
{
    mv_cluster *c = r->cluster;
    if (r->status != MV_OK)
        return;
    r->status = status;
    mv_error_set(r->error, "%s", message);
    r->schedule.next = r->schedule.end;
    c->waiter.stopped_at = mv_clock_nanoseconds();
    for (int rank = 1; rank < c->size; rank++)
        if (c->blocks[rank].count > 0)
            mv_cluster_post(c, rank, MV_TAG_CANCEL, NULL, 0);
}

static void cancel_if_stopped(void *context)
{
    root *r = context;
    if (mv_stop_is_requested(&r->cluster->evaluator->stop))
        cancel(r, MV_STOPPED, "stopped");
}

/* Hundreds of ranks would finish tiny blocks faster than the root can answer. So once they come
 * back at about that pace, blocks shrink no further. */
static void keep_pace(root *r)
{
    if (root_takes_part(r->cluster) || r->answers++ % ANSWERS_TIMED)
        return;
    const int64_t now = mv_clock_nanoseconds();
    if (now - r->timed_at < (int64_t)ANSWERS_TIMED * NANOSECONDS_AN_ANSWER)
        r->schedule.least = mv_schedule_share(&r->schedule, r->cluster->evaluator->threads);
    r->timed_at = now;
}

/* Waits for a message from any worker. */
static void answer(root *r)
{
    mv_cluster *c = r->cluster;
    const mv_map *map = r->map;
    void *bytes = c->buffers[MV_RESULTS].bytes;
    MPI_Request request;
    MPI_Status received;
    MPI_Irecv(bytes, (int)c->room[MV_RESULTS], MPI_BYTE, MPI_ANY_SOURCE, MPI_ANY_TAG, c->comm,
              &request);
    if (!mv_wait(&c->waiter, &request, &received, cancel_if_stopped, r))
        return;
    const int rank = received.MPI_SOURCE;
    c->waiter.heard_at[rank] = c->waiter.checked_at;
    if (received.MPI_TAG == MV_TAG_ALIVE)
        return;
    const mv_block done = c->blocks[rank];
    c->blocks[rank].count = 0;
    if (received.MPI_TAG == MV_TAG_FAILURE)
        cancel(r, (mv_status) * (char *)bytes, (char *)bytes + 1);

    keep_pace(r);
    c->blocks[rank] =
        mv_schedule_take(&r->schedule, mv_schedule_share(&r->schedule, c->evaluator->threads));
    mv_cluster_post(c, rank, MV_TAG_BLOCK, &c->blocks[rank], sizeof *c->blocks);
    if (c->blocks[rank].count == 0) {
        c->waiter.heard_at[rank] = 0;
        r->busy--;
    }
    if (r->status == MV_OK && map->collect)
        map->collect(map->context, done, bytes);
    else if (r->status == MV_OK && map->results)
        memcpy((char *)map->results + results_size(map, done.first), bytes,
               results_size(map, done.count));
}

/* The root does this between the steps of its own tasks. Returns whether they are to stop. */
static bool answer_all(void *context)
{
    root *r = context;
    mv_cluster *c = r->cluster;
    for (int waiting = true; waiting && r->busy > 0 && !c->waiter.gave_up;) {
        MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, c->comm, &waiting, MPI_STATUS_IGNORE);
        if (waiting)
            answer(r);
    }
    cancel_if_stopped(r);
    return r->status != MV_OK || c->waiter.gave_up;
}

static void run_own_tasks(root *r)
{
    const mv_watch watch = {answer_all, r, STEPS_BETWEEN_ANSWERS / r->cluster->size};
    mv_error error;
    const mv_status status =
        mv_pool_run(r->cluster->evaluator->pool, r->map, &r->schedule, 0, &watch, &error);
    if (status != MV_OK)
        cancel(r, status, error.message);
}

static void lead(root *r)
{
    mv_cluster *c = r->cluster;
    if (!mv_cluster_announce(c, MV_RUN_MAP) || !make_room(c, r->map, r->schedule.most) ||
        !share_inputs(c, &c->message.map)) {
        r->status = MV_NO_MEMORY(r->error);
        return;
    }
    c->waiter.checked_at = mv_clock_nanoseconds();
    for (int rank = 1; rank < c->size; rank++) {
        c->blocks[rank] = mv_schedule_take(&r->schedule, r->schedule.most);
        c->waiter.heard_at[rank] = c->blocks[rank].count > 0 ? c->waiter.checked_at : 0;
        r->busy += c->blocks[rank].count > 0;
    }
    if (root_takes_part(c))
        run_own_tasks(r);
    while (r->busy > 0 && !c->waiter.gave_up) {
        cancel_if_stopped(r);
        answer(r);
    }
    int64_t *sums = memset(c->buffers[MV_SUMS].bytes, 0, c->room[MV_SUMS]);
    if (!c->waiter.gave_up && r->map->sum_count > 0 &&
        mv_reduce(&c->waiter, sums, r->map->sum_count, c->comm))
        for (int i = 0; i < r->map->sum_count; i++)
            r->map->sums[i] += sums[i];
}

mv_status mv_cluster_run_map(void *cluster, const mv_map *map, int function, mv_error *error)
{
    mv_cluster *c = cluster;
    if (c->rank != MV_ROOT)
        return MV_REFUSE(error, "only rank 0 gives an evaluator work; the others serve it");
    if (c->size == 1)
        return mv_map_run_here(c->evaluator, map, error);
    root r = {c, map, schedule_of(c, map), .error = error};
    if (!c->waiter.gave_up) {
        c->message = (mv_message){.function = function, .map = *map};
        lead(&r);
    }
    if (c->waiter.gave_up && (r.status == MV_OK || mv_stop_is_requested(&c->evaluator->stop)))
        return MV_STOP(error, "stopped, and some ranks do not answer");
    return r.status;
}

/* ---- A worker ---- */

typedef struct worker {
    mv_cluster *cluster;
    double spoke_at;
} worker;

static bool should_stop(void *context)
{
    worker *w = context;
    const mv_cluster *c = w->cluster;
    const double now = mv_clock_seconds();
    if (now - w->spoke_at > MV_SECONDS_BETWEEN_SIGNS_OF_LIFE) {
        w->spoke_at = now;
        mv_cluster_post(c, MV_ROOT, MV_TAG_ALIVE, NULL, 0);
    }
    int is_cancelled;
    MPI_Iprobe(MV_ROOT, MV_TAG_CANCEL, c->comm, &is_cancelled, MPI_STATUS_IGNORE);
    return is_cancelled || mv_stop_is_requested(&c->evaluator->stop);
}

static mv_block next_block(mv_cluster *c)
{
    mv_block block = {0};
    for (MPI_Status received = {.MPI_TAG = MV_TAG_CANCEL}; received.MPI_TAG == MV_TAG_CANCEL;) {
        MPI_Request request;
        MPI_Irecv(&block, sizeof block, MPI_BYTE, MV_ROOT, MPI_ANY_TAG, c->comm, &request);
        mv_wait(&c->waiter, &request, &received, NULL, NULL);
    }
    return block;
}

/* Runs a block, sends its results, and returns the next. */
static mv_block run_block(worker *w, const mv_map *map, mv_block block)
{
    mv_cluster *c = w->cluster;
    mv_schedule schedule = mv_schedule_of(map, block, c->evaluator->threads);
    const mv_watch watch = {should_stop, w, MV_STEPS_BETWEEN_CHECKS};
    mv_error error;
    const mv_status status =
        mv_pool_run(c->evaluator->pool, map, &schedule, block.first, &watch, &error);
    char *bytes = map->results;
    if (status != MV_OK)
        snprintf(bytes, sizeof error, "%c%.*s", status, (int)sizeof error - 2, error.message);
    MPI_Request sending;
    MPI_Isend(bytes, (int)(status == MV_OK ? results_size(map, block.count) : sizeof error),
              MPI_BYTE, MV_ROOT, status == MV_OK ? MV_TAG_RESULTS : MV_TAG_FAILURE, c->comm,
              &sending);
    const mv_block next = next_block(c);
    MPI_Wait(&sending, MPI_STATUS_IGNORE);
    return next;
}

void mv_cluster_serve_map(mv_cluster *cluster)
{
    mv_cluster *c = cluster;
    mv_map map = c->message.map;
    mv_schedule schedule = schedule_of(c, &map);
    if (!make_room(c, &map, schedule.most) || !share_inputs(c, &map))
        return;
    map.function = c->evaluator->task_functions[c->message.function];
    map.rank = c->rank;
    map.sums = memset(c->buffers[MV_SUMS].bytes, 0, (size_t)map.sum_count * sizeof *map.sums);
    map.results = c->buffers[MV_RESULTS].bytes;
    map.collect = NULL;
    map.progress = NULL;

    mv_block block = {0};
    for (int rank = 1; rank <= c->rank; rank++)
        block = mv_schedule_take(&schedule, schedule.most);
    for (worker w = {c, mv_clock_seconds()}; block.count > 0;)
        block = run_block(&w, &map, block);
    if (map.sum_count > 0)
        mv_reduce(&c->waiter, map.sums, map.sum_count, c->comm);
}
