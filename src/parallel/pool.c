#include "parallel/pool.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

#include "parallel/threads.h"

enum { CACHE_LINE = 64 };

typedef struct thread_state {
    alignas(CACHE_LINE) mv_worker worker; /* its countdown changes at every step */
    mv_buffer sums, results;
} thread_state;

struct mv_pool {
    mv_threads *threads;
    int count;
    thread_state states[];
};

/* One call of mv_pool_run(). */
typedef struct running {
    mv_pool *pool;
    const mv_map *map;
    mv_schedule *schedule;
    int first;
    const mv_watch *watch;
    atomic_int done, status; /* the status is that of the first failure */
    mv_error error;
} running;

bool mv_buffer_reserve(mv_buffer *buffer, size_t size)
{
    if (size <= buffer->capacity)
        return true;
    free(buffer->bytes);
    buffer->bytes = calloc(size + CACHE_LINE, 1);
    buffer->capacity = buffer->bytes ? size : 0;
    return buffer->bytes;
}

mv_status mv_pool_new(int threads, mv_pool **pool, mv_error *error)
{
    const size_t size = sizeof **pool + (size_t)threads * sizeof(thread_state);
    if (!(*pool = aligned_alloc(CACHE_LINE, size)))
        return MV_NO_MEMORY(error);
    memset(*pool, 0, size);
    (*pool)->count = threads;
    const mv_status status = mv_threads_new(threads, &(*pool)->threads, error);
    if (status != MV_OK) {
        free(*pool);
        *pool = NULL;
    }
    return status;
}

void mv_pool_free(mv_pool *pool)
{
    if (!pool)
        return;
    mv_threads_free(pool->threads);
    for (thread_state *t = pool->states; t < pool->states + pool->count; t++) {
        if (t->worker.cache)
            t->worker.free_cache(t->worker.cache);
        free(t->sums.bytes);
        free(t->results.bytes);
    }
    free(pool);
}

static void note_failure(running *r, mv_status status, const mv_error *error)
{
    if (status != MV_OK && atomic_compare_exchange_strong(&r->status, &(int){MV_OK}, status))
        r->error = *error;
}

static bool has_failed(void *context)
{
    return ((const running *)context)->status != MV_OK;
}

static void attend_to_caller(void *context)
{
    running *r = context;
    if (r->map->progress)
        r->map->progress(r->map->context, r->done);
    if (r->watch->should_stop(r->watch->context))
        note_failure(r, MV_STOPPED, &(mv_error){"stopped"});
}

static bool attend_and_check(void *context)
{
    attend_to_caller(context);
    return has_failed(context);
}

static mv_status run_block(const running *r, thread_state *t, mv_block block, mv_error *error)
{
    const mv_map *map = r->map;
    if (map->collect && !mv_buffer_reserve(&t->results, (size_t)block.count * map->result_size))
        return MV_NO_MEMORY(error);
    void *results = map->results
                        ? (char *)map->results + (size_t)(block.first - r->first) * map->result_size
                        : t->results.bytes;
    MV_TRY(map->function(map, block, &t->worker, results, error));
    if (map->collect)
        map->collect(map->context, block, results);
    return MV_OK;
}

static void run_blocks(void *context, int thread)
{
    running *r = context;
    thread_state *t = &r->pool->states[thread];
    t->worker.thread = thread;
    t->worker.watch = thread == 0 ? (mv_watch){attend_and_check, r, r->watch->interval}
                                  : (mv_watch){has_failed, r, MV_STEPS_BETWEEN_CHECKS};
    while (!has_failed(r)) {
        const mv_block block = mv_schedule_take(r->schedule, mv_schedule_share(r->schedule, 1));
        if (block.count == 0)
            return;
        mv_error error;
        note_failure(r, run_block(r, t, block, &error), &error);
        r->done += block.count;
        if (thread == 0 && r->map->progress)
            attend_to_caller(r);
    }
}

mv_status mv_pool_run(mv_pool *pool, const mv_map *map, mv_schedule *schedule, int first,
                      const mv_watch *watch, mv_error *error)
{
    const size_t sums_size = (size_t)map->sum_count * sizeof *map->sums;
    for (thread_state *t = pool->states; t < pool->states + pool->count; t++) {
        if (!mv_buffer_reserve(&t->sums, sums_size + 1))
            return MV_NO_MEMORY(error);
        t->worker.sums = t == pool->states ? map->sums : memset(t->sums.bytes, 0, sums_size);
    }
    running r = {pool, map, schedule, first, watch};
    MV_TRY(mv_threads_run(pool->threads, run_blocks, attend_to_caller, &r, error));
    for (const thread_state *t = pool->states + 1; t < pool->states + pool->count; t++)
        for (int i = 0; i < map->sum_count; i++)
            map->sums[i] += t->worker.sums[i];
    if (map->progress)
        map->progress(map->context, r.done);
    if (r.status != MV_OK)
        mv_error_set(error, "%s", r.error.message);
    return (mv_status)r.status;
}
