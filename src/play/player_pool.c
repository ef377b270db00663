#include "play/player_pool.h"

#include <stdlib.h>

#include "base/threads.h"
#include "play/player.h"

typedef struct seat {
    mv_player player;
    mv_effort effort;
    mv_timing timing;
} seat;

struct mv_player_pool {
    mv_threads *threads;
    int count;
    bool playing;
    seat seats[];
};

typedef struct shift {
    mv_player_pool *pool;
    mv_schedule *schedule;
    const mv_watch *watch;
    mv_outcome *outcomes;
    mv_first_failure failure;
} shift;

mv_status mv_player_pool_new(int threads, mv_player_pool **pool, mv_error *error)
{
    *pool = calloc(1, sizeof **pool + (size_t)threads * sizeof(seat));
    if (!*pool)
        return MV_NO_MEMORY(error);
    (*pool)->count = threads;
    const mv_status status = mv_threads_new(threads, &(*pool)->threads, error);
    if (status != MV_OK) {
        free(*pool);
        *pool = NULL;
    }
    return status;
}

void mv_player_pool_free(mv_player_pool *pool)
{
    if (!pool)
        return;
    mv_threads_free(pool->threads);
    for (int i = 0; i < pool->count; i++)
        mv_player_free(&pool->seats[i].player);
    free(pool);
}

static bool is_called_off(void *context)
{
    const shift *s = context;
    return s->failure.status != MV_OK;
}

static void ask_watch(void *context)
{
    shift *s = context;
    if (s->watch->should_stop(s->watch->context))
        mv_first_failure_note(&s->failure, MV_STOPPED, &(mv_error){"stopped"});
}

static bool ask_watch_and_tell(void *context)
{
    ask_watch(context);
    return is_called_off(context);
}

static void play_chunks(void *context, int thread)
{
    shift *s = context;
    seat *own = &s->pool->seats[thread];
    mv_watch watch = {is_called_off, s, MV_STEPS_BETWEEN_CHECKS, 0};
    if (thread == 0)
        watch = (mv_watch){ask_watch_and_tell, s, s->watch->interval, 0};
    while (!is_called_off(s)) {
        const mv_chunk chunk = mv_schedule_take(s->schedule, mv_schedule_share(s->schedule, 1));
        if (chunk.count == 0)
            return;
        mv_error error;
        const mv_status status = mv_player_play(&own->player, s->schedule->batch, chunk, &watch,
                                                s->outcomes, &own->effort, &error);
        mv_first_failure_note(&s->failure, status, &error);
    }
}

mv_status mv_player_pool_play(mv_player_pool *pool, mv_schedule *schedule, const mv_watch *watch,
                              mv_outcome *outcomes, mv_effort *effort, mv_error *error)
{
    if (pool->playing)
        return MV_REFUSE(error, "the evaluator is at work, so its callback cannot give it more");
    for (seat *each = pool->seats; each < pool->seats + pool->count; each++) {
        each->effort = (mv_effort){.timing = effort->timing ? &each->timing : NULL,
                                   .behaviours = effort->behaviours};
        if (effort->timing)
            each->timing = (mv_timing){0};
    }
    shift s = {pool, schedule, watch, outcomes};
    pool->playing = true;
    const mv_status status = mv_threads_run(pool->threads, play_chunks, ask_watch, &s, error);
    pool->playing = false;
    for (const seat *each = pool->seats; each < pool->seats + pool->count; each++) {
        effort->steps_simulated += each->effort.steps_simulated;
        effort->steps_skipped += each->effort.steps_skipped;
        if (effort->timing)
            mv_timing_merge(effort->timing, &each->timing);
    }
    return status == MV_OK ? mv_first_failure_get(&s.failure, error) : status;
}
