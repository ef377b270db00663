#include "play/duplicates.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "play/play.h"

enum { VACANT = -1 };

/* Genomes are numbered through the earlier batch and then the present one. */
struct mv_duplicates {
    size_t count, genome_size, seeds, levels, slot_count;
    bool has_seeds, has_earlier;
    int32_t *earlier_seeds;
    mv_gene *earlier_genes;
    mv_outcome *earlier_outcomes;

    int32_t *slots;    /* a hash table of genomes' numbers */
    int32_t *original; /* for each of the present batch, the first genome that equals it */
    int32_t *rows;     /* for each distinct genome, which of the batch it is */
    mv_gene *distinct_genes;
};

mv_duplicates *mv_duplicates_new(const mv_batch *like)
{
    mv_duplicates *t = malloc(sizeof *t);
    if (!t)
        return NULL;
    const size_t count = (size_t)like->genome_count,
                 episodes = (size_t)mv_batch_episode_count(like);
    const size_t genome_size = mv_genome_size(like->task.encoding, like->task.rows);
    *t = (mv_duplicates){
        .count = count,
        .genome_size = genome_size,
        .seeds = (size_t)like->seed_count,
        .levels = (size_t)mv_suite_level_count(&like->task.suite),
        .slot_count = 4 * count,
        .earlier_seeds = calloc((size_t)like->seed_count, sizeof *t->earlier_seeds),
        .earlier_genes = calloc(count, genome_size),
        .earlier_outcomes = calloc(episodes, sizeof *t->earlier_outcomes),
        .slots = calloc(4 * count, sizeof *t->slots),
        .original = calloc(count, sizeof *t->original),
        .rows = calloc(count, sizeof *t->rows),
        .distinct_genes = calloc(count, genome_size),
    };
    if (t->earlier_seeds && t->earlier_genes && t->earlier_outcomes && t->slots && t->original &&
        t->rows && t->distinct_genes)
        return t;
    mv_duplicates_free(t);
    return NULL;
}

void mv_duplicates_free(mv_duplicates *duplicates)
{
    if (!duplicates)
        return;
    free(duplicates->earlier_seeds);
    free(duplicates->earlier_genes);
    free(duplicates->earlier_outcomes);
    free(duplicates->slots);
    free(duplicates->original);
    free(duplicates->rows);
    free(duplicates->distinct_genes);
    free(duplicates);
}

static const mv_gene *genes_of(const mv_duplicates *t, const mv_batch *batch, size_t number)
{
    return number < t->count ? t->earlier_genes + number * t->genome_size
                             : batch->genes + (number - t->count) * t->genome_size;
}

static size_t first_equal(mv_duplicates *t, const mv_batch *batch, size_t number)
{
    const mv_gene *genes = genes_of(t, batch, number);
    size_t slot = mv_hash_bytes(0, genes, t->genome_size) % t->slot_count;
    for (; t->slots[slot] != VACANT; slot = (slot + 1) % t->slot_count)
        if (memcmp(genes, genes_of(t, batch, (size_t)t->slots[slot]), t->genome_size) == 0)
            return (size_t)t->slots[slot];
    t->slots[slot] = (int32_t)number;
    return number;
}

/* Returns how many genomes have to play. */
static size_t pick_distinct(mv_duplicates *t, const mv_batch *batch)
{
    memset(t->slots, VACANT, t->slot_count * sizeof *t->slots);
    for (size_t number = 0; t->has_earlier && number < t->count; number++)
        first_equal(t, batch, number);
    size_t distinct = 0;
    for (size_t i = 0; i < t->count; i++) {
        t->original[i] = (int32_t)first_equal(t, batch, t->count + i);
        if ((size_t)t->original[i] != t->count + i)
            continue;
        t->rows[distinct] = (int32_t)i;
        memcpy(t->distinct_genes + distinct++ * t->genome_size, genes_of(t, batch, t->count + i),
               t->genome_size);
    }
    return distinct;
}

static void share_outcomes(const mv_duplicates *t, mv_outcome *outcomes, mv_effort *effort)
{
    const size_t episodes = t->seeds * t->levels;
    for (size_t i = 0; i < t->count; i++) {
        const size_t original = (size_t)t->original[i];
        if (original == t->count + i)
            continue;
        const mv_outcome *played = original < t->count
                                       ? t->earlier_outcomes + original * episodes
                                       : outcomes + (original - t->count) * episodes;
        memcpy(outcomes + i * episodes, played, episodes * sizeof *outcomes);
        for (size_t episode = 0; episode < episodes; episode++)
            effort->steps_skipped += played[episode].steps;
    }
}

mv_status mv_duplicates_play(mv_duplicates *duplicates, mv_evaluator *evaluator,
                             const mv_batch *batch, mv_outcome *outcomes, mv_effort *effort,
                             mv_error *error)
{
    mv_duplicates *t = duplicates;
    const size_t seeds_size = t->seeds * sizeof *batch->seeds;
    const bool same_seeds = t->has_seeds && memcmp(t->earlier_seeds, batch->seeds, seeds_size) == 0;
    t->has_earlier &= same_seeds;

    mv_batch fewer = *batch;
    fewer.genes = t->distinct_genes;
    fewer.genome_count = (int)pick_distinct(t, batch);
    fewer.rows = t->rows;
    if (fewer.genome_count > 0)
        MV_TRY(mv_play(evaluator, &fewer, outcomes, effort, error));
    share_outcomes(t, outcomes, effort);

    /* Seeds that change at every batch, as they mostly do, make it useless to keep the rest. */
    memcpy(t->earlier_seeds, batch->seeds, seeds_size);
    t->has_seeds = true;
    t->has_earlier = same_seeds;
    if (same_seeds) {
        memcpy(t->earlier_genes, batch->genes, t->count * t->genome_size);
        memcpy(t->earlier_outcomes, outcomes, t->seeds * t->count * t->levels * sizeof *outcomes);
    }
    return MV_OK;
}
