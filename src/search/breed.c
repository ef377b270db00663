#include "search/breed.h"

#include <string.h>

typedef struct breeder {
    const mv_experiment *x;
    int generation;
    const mv_generation *latest;
    mv_generation *next;
    gsl_rng *rng;
    mv_population_sizes sizes; /* of an island */
    int32_t *parents;          /* island x its parents, best first: which of the latest's */
    int32_t *individual_of, *mate_of;
    double *parent_fitness;
} breeder;

static const gsl_rng *random_for(const breeder *b, mv_purpose purpose, int island)
{
    if (mv_experiment_islands(b->x) == 1)
        mv_random_start(b->rng, (uint64_t)b->x->seed, b->generation, purpose);
    else
        mv_random_start_stream(b->rng, (uint64_t)b->x->seed, b->generation, purpose, island);
    return b->rng;
}

static mv_gene *genes_of(const breeder *b, int individual)
{
    return b->next->population + (size_t)individual * mv_experiment_genome_size(b->x);
}

static const int32_t *parents_of(const breeder *b, int island)
{
    return b->parents + (size_t)island * (size_t)b->sizes.parents;
}

static void bear(const breeder *b, int individual, int parent, int operators)
{
    const size_t size = mv_experiment_genome_size(b->x);
    b->next->bred_from[individual] = parent;
    b->next->mate[individual] = MV_NO_PARENT;
    b->next->operators[individual] = (int8_t)operators;
    if (parent != MV_NO_PARENT)
        memcpy(genes_of(b, individual), b->latest->parents + (size_t)parent * size, size);
}

static void draw_at_random(const breeder *b, int island, int count)
{
    const mv_experiment *x = b->x;
    const gsl_rng *rng = random_for(b, MV_FOR_RANDOM_GENOMES, island);
    for (int i = island * b->sizes.individuals; count > 0; i++, count--) {
        const mv_genome genome = {x->task.encoding, x->task.rows, genes_of(b, i)};
        bear(b, i, MV_NO_PARENT, 0);
        mv_operators_of(x->task.encoding)->randomise(&genome, &x->variation, rng);
        if (x->strategy->simplify)
            x->strategy->simplify(&genome);
    }
}

/* The initial genomes are dealt out to the islands in turn. */
static void found(const breeder *b)
{
    const int islands = mv_experiment_islands(b->x);
    const size_t size = mv_experiment_genome_size(b->x);
    for (int island = 0; island < islands; island++)
        draw_at_random(b, island, b->sizes.individuals);
    for (int i = 0; i < b->x->initial_count; i++)
        memcpy(genes_of(b, i % islands * b->sizes.individuals + i / islands),
               b->x->initial_genomes + (size_t)i * size, size);
}

static mv_status bear_children(const breeder *b, int island, mv_error *error)
{
    const mv_experiment *x = b->x;
    const int32_t *parents = parents_of(b, island);
    const int first = island * b->sizes.individuals;
    for (int i = 0; i < b->sizes.parents; i++) {
        b->individual_of[i] = b->latest->parent_index[parents[i]];
        b->parent_fitness[i] = b->latest->fitness[b->individual_of[i]];
    }
    int32_t *parent_of = b->next->bred_from + first;
    const mv_parent_selection selection = {b->sizes, b->parent_fitness, parent_of,       b->mate_of,
                                           x,        b->latest,         b->individual_of};
    MV_TRY(x->strategy->select_parents(&selection, random_for(b, MV_FOR_SELECTION, island), error));
    for (int i = 0; i < b->sizes.children; i++) {
        bear(b, first + i, parents[parent_of[i]], 0);
        b->mate_of[i] = parents[b->mate_of[i]];
    }
    const mv_offspring offspring = {
        x->task.encoding,     x->task.rows, b->sizes.children, genes_of(b, first),
        b->latest->parents,   parent_of,    b->mate_of,        b->next->operators + first,
        b->next->mate + first};
    if (x->strategy->uses & MV_USES_RATES)
        mv_operators_of(x->task.encoding)
            ->vary(&offspring, &x->variation, random_for(b, MV_FOR_VARIATION, island));
    return MV_OK;
}

static int island_of(const breeder *b, int parent)
{
    return b->latest->parent_index[parent] / b->sizes.individuals;
}

/* Migrants take the places of an island's last children, and must then survive as any child. But
 * children that are improved all survive, so there a migrant takes only the place of a worse one.
 */
static void take_in_migrants(const breeder *b, int island)
{
    const mv_experiment *x = b->x;
    const int distance =
        x->topology == MV_RANDOM_NEIGHBOUR
            ? 1 + mv_random_below(random_for(b, MV_FOR_MIGRATION, island), x->islands - 1)
            : 1;
    const int32_t *neighbours = parents_of(b, (island + x->islands - distance) % x->islands);
    int place = island * b->sizes.individuals + b->sizes.children, best_abroad = 0;
    for (int i = 0; i < x->migrants; i++) {
        while (x->topology == MV_COMPLETE && island_of(b, best_abroad) == island)
            best_abroad++;
        const int migrant = x->topology == MV_COMPLETE ? best_abroad++ : neighbours[i];
        if (migrant < b->next->bred_from[--place] || !x->strategy->improve)
            bear(b, place, migrant, MV_BY_MIGRATION);
    }
}

static mv_status breed_islands(const breeder *b, mv_error *error)
{
    const mv_experiment *x = b->x;
    const int islands = mv_experiment_islands(x);
    int32_t *counts = b->individual_of;
    for (int parent = 0; parent < islands * b->sizes.parents; parent++)
        b->parents[island_of(b, parent) * b->sizes.parents + counts[island_of(b, parent)]++] =
            parent;
    for (int island = 0; island < islands; island++) {
        if (x->strategy->select_parents)
            MV_TRY(bear_children(b, island, error));
        else
            draw_at_random(b, island, b->sizes.children);
        for (int i = b->sizes.children; i < b->sizes.individuals; i++)
            bear(b, island * b->sizes.individuals + i, parents_of(b, island)[i - b->sizes.children],
                 0);
        if (islands > 1 && b->generation % x->migration_interval == 0)
            take_in_migrants(b, island);
    }
    return MV_OK;
}

mv_status mv_breed(const mv_experiment *experiment, int generation, const mv_generation *latest,
                   mv_generation *next, gsl_rng *rng, mv_error *error)
{
    breeder b = {experiment, generation, latest, next, rng, mv_island_sizes(experiment)};
    if (generation == 0) {
        found(&b);
        return MV_OK;
    }
    const size_t parents = (size_t)mv_experiment_sizes(experiment).parents;
    b.parents = calloc(parents, sizeof *b.parents);
    b.individual_of = calloc(parents, sizeof *b.individual_of);
    b.parent_fitness = calloc(parents, sizeof *b.parent_fitness);
    b.mate_of = calloc((size_t)b.sizes.children, sizeof *b.mate_of);
    const mv_status status = b.parents && b.individual_of && b.parent_fitness && b.mate_of
                                 ? breed_islands(&b, error)
                                 : MV_NO_MEMORY(error);
    free(b.parents);
    free(b.individual_of);
    free(b.parent_fitness);
    free(b.mate_of);
    return status;
}
