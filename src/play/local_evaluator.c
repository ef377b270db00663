/* The evaluator of one process. */
#include <stdlib.h>
#include <sys/utsname.h>

#include "base/cores.h"
#include "play/evaluator.h"
#include "play/player_pool.h"

typedef struct local {
    mv_evaluator evaluator;
    mv_player_pool *players;
    struct utsname host;
} local;

static bool should_stop(void *stop)
{
    return mv_stop_is_requested(stop);
}

static mv_status play(void *self, const mv_batch *batch, mv_outcome *outcomes, mv_effort *effort,
                      mv_error *error)
{
    local *l = self;
    const int units = mv_batch_unit_count(batch);
    mv_schedule schedule = {batch, 0, units, l->evaluator.threads, .most = units};
    const mv_watch watch = {should_stop, &l->evaluator.stop, MV_STEPS_BETWEEN_CHECKS};
    return mv_player_pool_play(l->players, &schedule, &watch, outcomes, effort, error);
}

static void release(void *self)
{
    local *l = self;
    mv_player_pool_free(l->players);
    free(l);
}

mv_status mv_evaluator_new(int threads, mv_evaluator **evaluator, mv_error *error)
{
    MV_REQUIRE(evaluator);
    *evaluator = NULL;
    MV_REQUIRE_RANGE(threads, 0, MV_MAX_THREADS);
    threads = threads ? threads : mv_min(mv_default_threads(false), MV_MAX_THREADS);
    local *l = calloc(1, sizeof *l);
    const mv_status status =
        l ? mv_player_pool_new(threads, &l->players, error) : MV_NO_MEMORY(error);
    if (status != MV_OK) {
        free(l);
        return status;
    }
    uname(&l->host);
    l->evaluator = (mv_evaluator){play,
                                  l,
                                  release,
                                  .ranks = 1,
                                  .threads = threads,
                                  .hosts = l->host.nodename,
                                  .library = "no MPI"};
    *evaluator = &l->evaluator;
    return MV_OK;
}
