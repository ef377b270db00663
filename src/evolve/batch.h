/* Work to be played: every genome on every level of every seed. Who plays what changes nothing. */
#ifndef MV_EVOLVE_BATCH_H
#define MV_EVOLVE_BATCH_H

#include "agent/kind.h"
#include "evolve/stopwatch.h"
#include "marevo/suite.h"

enum { MV_MAX_BATCH_EPISODES = 10000000 };

/* Ways to do less work for the same outcomes. */
enum { MV_SKIP_CYCLES = 1, MV_SKIP_TWINS = 2, MV_ALL_SHORTCUTS = 3 };

/* What all episodes of a batch have in common. */
typedef struct mv_task {
    mv_suite suite;
    const mv_agent_kind *kind;
    int rows;
    unsigned shortcuts;
} mv_task;

/* Its episodes are numbered by seed, then genome, then level. */
typedef struct mv_batch {
    mv_task task;
    int seed_count, genome_count;
    const int32_t *seeds;
    const mv_gene *genes; /* the genomes, end to end */
} mv_batch;

static inline int mv_batch_episode_count(const mv_batch *batch)
{
    return batch->seed_count * batch->genome_count * mv_suite_level_count(&batch->task.suite);
}

/* Playing adds to these. */
typedef struct mv_effort {
    int64_t steps_simulated, steps_skipped;
    mv_timing *timing; /* NULL leaves decisions untimed */
} mv_effort;

/* Whoever plays batches: a cluster, or something that wraps one. */
typedef struct mv_evaluator {
    mv_status (*play)(void *self, const mv_batch *batch, mv_outcome *outcomes, mv_effort *effort,
                      mv_error *error);
    void *self;
} mv_evaluator;

#endif
