/* Everything that a run's results follow from. */
#ifndef MV_SEARCH_EXPERIMENT_H
#define MV_SEARCH_EXPERIMENT_H

#include "base/util.h"
#include "genome/operators.h"
#include "marevo/run.h"
#include "play/batch.h"
#include "search/measure.h"
#include "search/parameters.h"
#include "search/strategy.h"

enum {
    /* Between candidates for champion, by the kind of budget. */
    MV_VALIDATION_GENERATIONS = 25,
    MV_VALIDATION_EVALUATIONS = 1250,
    MV_VALIDATION_STEPS = 10000000,

    MV_MAX_POPULATION = 100000,
    MV_MAX_POPULATION_GENES = 250000000,
    MV_MAX_GENERATIONS = 10000000,
    MV_MAX_SEEDS = 1000000, /* in a list */
};

typedef enum mv_topology { MV_RING, MV_COMPLETE, MV_RANDOM_NEIGHBOUR } mv_topology;

typedef struct mv_curriculum {
    int stage_count; /* before the last, which is the suite itself */
    int hardest[MV_MAX_DIFFICULTIES];
    int generations; /* that end a stage, or 0 */
    double score;    /* that ends it, or INFINITY */
    double keep_lost;
} mv_curriculum;

/* It borrows what it points to. */
struct mv_experiment {
    mv_task task;
    mv_variation variation;
    const mv_strategy *strategy;
    int mu, lambda;
    int race_length;
    double size_price, node_price;
    int tournament_size;
    double epsilon;       /* negative for automatic */
    double downsample;    /* the share of a generation's episodes that is played; 0 for all */
    mv_measures measures; /* the objectives; or the score, and then the descriptors */
    int bins, cells;      /* of an archive; no cells without one */
    int islands, topology, migration_interval, migrants;
    mv_curriculum curriculum;
    bool save_scores;
    bool counts_steps;      /* its budget does, so a generation may cost what it likes */
    int64_t validate_every; /* evaluations; 0 for every MV_VALIDATION_STEPS steps */
    int64_t seed;
    int seeds_per_generation;
    mv_seed_list level_seeds; /* taken in turn, round and round; if empty, they are drawn */
    int initial_count;        /* genomes that the first generation starts with */
    mv_gene *initial_genomes;
    double parameters[MV_PARAMETERS];
};

static inline int mv_experiment_islands(const mv_experiment *x)
{
    return mv_max(x->islands, 1);
}

static inline mv_population_sizes mv_island_sizes(const mv_experiment *x)
{
    return x->strategy->sizes(x->mu + x->cells, x->lambda);
}

/* Of all islands together. Each is a slice of the individuals. */
static inline mv_population_sizes mv_experiment_sizes(const mv_experiment *x)
{
    const mv_population_sizes each = mv_island_sizes(x);
    const int islands = mv_experiment_islands(x);
    return (mv_population_sizes){islands * each.individuals, islands * each.children,
                                 islands * each.parents, each.trials};
}

/* An individual's episodes in a generation: seeds x levels. */
static inline int mv_experiment_slots(const mv_experiment *x)
{
    return x->seeds_per_generation * mv_suite_level_count(&x->task.suite);
}

static inline int mv_experiment_slots_played(const mv_experiment *x)
{
    const int slots = mv_experiment_slots(x);
    return x->downsample > 0 ? mv_max(1, (int)(x->downsample * slots + 0.5)) : slots;
}

/* Whether a generation may play other episodes than the whole suite on each of its seeds. */
static inline bool mv_experiment_picks_episodes(const mv_experiment *x)
{
    return x->curriculum.stage_count > 0 || x->curriculum.keep_lost > 0 ||
           mv_experiment_slots_played(x) < mv_experiment_slots(x);
}

static inline bool mv_experiment_needs_behaviours(const mv_experiment *x)
{
    return mv_measures_have(&x->measures, MV_OF_BEHAVIOUR);
}

/* What a generation costs: individuals x seeds, and the trials of improving them. */
static inline int64_t mv_experiment_evaluations(const mv_experiment *x)
{
    const int64_t individuals = mv_experiment_sizes(x).individuals;
    const int levels = mv_suite_level_count(&x->task.suite);
    return (individuals * mv_experiment_slots_played(x) + levels - 1) / levels +
           individuals * mv_experiment_sizes(x).trials;
}

/* Consecutive level seeds. */
typedef struct mv_seed_range {
    int32_t first;
    int count;
} mv_seed_range;

/* Without validation levels, a champion is chosen on as many training levels as the paper's suite
 * has on its validation seeds. */
static inline int mv_validation_count(const mv_level_list *levels)
{
    enum { MOST_TRAINING_LEVELS = 600 };
    if (levels && levels->sizes.of_part[MV_VALIDATION] == 0)
        return mv_min(levels->sizes.of_part[MV_TRAINING], MOST_TRAINING_LEVELS);
    return levels ? levels->sizes.of_part[MV_VALIDATION] : MV_VALIDATION_SEEDS;
}

/* Those are one from each equal part of the list, and from no fixed place in it, since a list may
 * be sorted or may repeat a pattern. */
static inline int32_t mv_validation_seed(const mv_level_list *levels, int index)
{
    if (!levels || levels->sizes.of_part[MV_VALIDATION] > 0)
        return MV_FIRST_VALIDATION_SEED + index;
    const int64_t all = levels->sizes.of_part[MV_TRAINING], count = mv_validation_count(levels);
    const int64_t first = index * all / count, end = (index + 1) * all / count;
    return (int32_t)(first + (int64_t)(mv_hash_word(0, (uint64_t)index) % (uint64_t)(end - first)));
}

/* Generated levels of this length or less are flat and empty, whatever their seed. */
enum { MV_LONGEST_EMPTY_LEVEL = 74 };

static inline mv_seed_range mv_test_seeds(const mv_level_list *levels)
{
    return (mv_seed_range){MV_FIRST_TEST_SEED,
                           levels ? levels->sizes.of_part[MV_TEST] : MV_TEST_SEEDS};
}

/* How many seeds there are to train on, or 0 if they are drawn without end; and each of them. */
static inline int mv_experiment_listed_count(const mv_experiment *x)
{
    return x->level_seeds.count > 0 || !x->task.levels ? x->level_seeds.count
                                                       : x->task.levels->sizes.of_part[MV_TRAINING];
}

static inline int32_t mv_experiment_listed(const mv_experiment *x, int index)
{
    return x->level_seeds.count > 0 ? x->level_seeds.seeds[index] : index;
}

static inline size_t mv_experiment_genome_size(const mv_experiment *experiment)
{
    return mv_genome_size(experiment->task.encoding, experiment->task.rows);
}

#endif
