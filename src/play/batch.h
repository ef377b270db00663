/* Work to be played: every genome on every level of every seed. Who plays what changes nothing. */
#ifndef MV_PLAY_BATCH_H
#define MV_PLAY_BATCH_H

#include "genome/encoding.h"
#include "level/list.h"
#include "marevo/evaluator.h"
#include "marevo/suite.h"
#include "parallel/map.h"
#include "play/stopwatch.h"

typedef struct mv_seed_list {
    int count;
    int32_t *seeds;
} mv_seed_list;

/* Ways to do less work for the same outcomes. The second also lets genomes share their steps. */
enum { MV_SKIP_CYCLES = 1, MV_SKIP_DUPLICATES = 2, MV_ALL_SHORTCUTS = 3 };

/* What all episodes of a batch have in common. */
typedef struct mv_task {
    mv_suite suite;
    const mv_encoding *encoding;
    int rows;
    unsigned shortcuts;
    const mv_level_list
        *levels; /* NULL if they are generated; else the suite has one, and a seed names it */
} mv_task;

/* Which of a seed's levels to play. */
typedef struct mv_pick {
    int32_t difficulty, type;
} mv_pick;

/* Its outcomes are indexed [genome][seed][level]. But its episodes are numbered by seed, then
 * level, then genome, so that neighbours can share their play. */
typedef struct mv_batch {
    mv_task task;
    int seed_count, genome_count;
    const int32_t *seeds;
    const mv_gene *genes; /* the genomes, end to end */
    const mv_pick *picks; /* NULL, or one for each seed, in place of the suite's single level */
    const int32_t *rows;  /* NULL, or for each genome, whose outcomes its own are stored as */
} mv_batch;

/* The suite of one seed. */
static inline mv_suite mv_batch_suite(const mv_batch *batch, int seed)
{
    mv_suite suite = batch->task.suite;
    if (batch->picks) {
        suite.difficulties[0] = batch->picks[seed].difficulty;
        suite.types[0] = batch->picks[seed].type;
    }
    return suite;
}

static inline int mv_batch_episode_count(const mv_batch *batch)
{
    return batch->seed_count * batch->genome_count * mv_suite_level_count(&batch->task.suite);
}

static inline mv_genome mv_batch_genome(const mv_batch *batch, int index)
{
    const size_t size = mv_genome_size(batch->task.encoding, batch->task.rows);
    return (mv_genome){batch->task.encoding, batch->task.rows,
                       size ? (mv_gene *)batch->genes + (size_t)index * size : NULL};
}

static inline mv_status mv_batch_check_genes(const mv_batch *batch, mv_error *error)
{
    for (int i = 0; i < batch->genome_count; i++) {
        const mv_genome genome = mv_batch_genome(batch, i);
        if (mv_genome_check(&genome, error) != MV_OK) {
            mv_error_prefix(error, "genome %d", i);
            return MV_BAD_INPUT;
        }
    }
    return MV_OK;
}

/* Playing adds to these. */
typedef struct mv_effort {
    int64_t steps_simulated, steps_skipped;
    mv_timing *timing;        /* NULL leaves decisions untimed */
    mv_behaviour *behaviours; /* indexed as the outcomes; NULL leaves them uncounted */
} mv_effort;

#endif
