#include "search/generation.h"

#include <stdlib.h>

mv_shape mv_experiment_shape(const mv_experiment *experiment)
{
    const mv_experiment *x = experiment;
    const mv_population_sizes sizes = mv_experiment_sizes(x);
    const unsigned uses = x->strategy->uses;
    return (mv_shape){sizes.individuals,
                      sizes.parents,
                      x->task.rows,
                      x->task.encoding->columns,
                      x->seeds_per_generation,
                      mv_suite_level_count(&x->task.suite),
                      x->measures.count,
                      (x->save_scores || (uses & MV_USES_CASES) ? MV_HAS_SCORES : 0) |
                          (uses & (MV_USES_OBJECTIVES | MV_USES_ARCHIVE) ? MV_HAS_MEASURES : 0) |
                          (mv_experiment_picks_episodes(x) ? MV_HAS_PICKS : 0U),
                      x->strategy};
}

/* Each array, its length, and the part that it belongs to. */
#define FOR_EACH_ARRAY(ARRAY)                                                 \
    ARRAY(level_seeds, (size_t)shape->seeds, 0)                               \
    ARRAY(fitness, individuals, 0)                                            \
    ARRAY(bred_from, individuals, 0)                                          \
    ARRAY(population, (individuals * genes), 0)                               \
    ARRAY(parent_index, (size_t)shape->parents, 0)                            \
    ARRAY(parents, ((size_t)shape->parents * genes), 0)                       \
    ARRAY(best_fitness, slots, 0)                                             \
    ARRAY(best_distance, slots, 0)                                            \
    ARRAY(best_ending, slots, 0)                                              \
    ARRAY(endings, ((size_t)shape->levels * MV_ENDINGS), 0)                   \
    ARRAY(mate, individuals, 0)                                               \
    ARRAY(operators, individuals, 0)                                          \
    ARRAY(scores, (individuals * slots), MV_HAS_SCORES)                       \
    ARRAY(measures, (individuals * (size_t)shape->measures), MV_HAS_MEASURES) \
    ARRAY(rank, individuals, MV_HAS_MEASURES)                                 \
    ARRAY(episode_seed, slots, MV_HAS_PICKS)

static void *allocate(size_t count, size_t size, bool is_wanted, bool *has_failed)
{
    void *array = is_wanted ? calloc(count, size) : NULL;
    *has_failed |= is_wanted && !array;
    return array;
}

mv_status mv_generation_init(mv_generation *generation, const mv_shape *shape, mv_error *error)
{
    const size_t individuals = (size_t)shape->individuals;
    const size_t genes = (size_t)shape->rows * (size_t)shape->columns;
    const size_t slots = (size_t)shape->seeds * (size_t)shape->levels;
    bool has_failed = false;
    *generation = (mv_generation){0};
#define ALLOCATE(name, count, part) \
    generation->name =              \
        allocate(count, sizeof *generation->name, !((part) & ~shape->parts), &has_failed);
    FOR_EACH_ARRAY(ALLOCATE)
    for (int i = 0; i < MV_MOST_STATE_ARRAYS; i++) {
        const mv_state_array *array = &shape->strategy->state[i];
        generation->state[i] =
            allocate(array->length == MV_BY_ROW ? (size_t)shape->rows : individuals, sizeof(double),
                     array->name, &has_failed);
    }
    return has_failed ? MV_NO_MEMORY(error) : MV_OK;
}

void mv_generation_free(mv_generation *generation)
{
#define RELEASE(name, count, part) free(generation->name);
    FOR_EACH_ARRAY(RELEASE)
    for (int i = 0; i < MV_MOST_STATE_ARRAYS; i++)
        free(generation->state[i]);
    *generation = (mv_generation){0};
}
