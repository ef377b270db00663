/* A genome's own operators, on a caller's population. */
#include <stdlib.h>

#include "config/config.h"

mv_status mv_genes_draw(const mv_config *config, uint64_t seed, mv_gene *genes, int genome_count,
                        mv_error *error)
{
    MV_REQUIRE(config);
    MV_REQUIRE(genes);
    MV_REQUIRE_RANGE(genome_count, 0, INT32_MAX);
    const mv_experiment *x = &config->settings.experiment;
    MV_TRY(mv_encoding_check_playable(x->task.encoding, error));
    const mv_batch population = {x->task, .genome_count = genome_count, .genes = genes};
    gsl_rng *rng = mv_random_alloc();
    if (!rng)
        return MV_NO_MEMORY(error);
    mv_random_start(rng, seed, 0, MV_FOR_RANDOM_GENOMES);
    for (int i = 0; i < genome_count; i++) {
        const mv_genome genome = mv_batch_genome(&population, i);
        mv_operators_of(x->task.encoding)->randomise(&genome, &x->variation, rng);
    }
    free(rng);
    return MV_OK;
}

static mv_status vary(const mv_experiment *x, const mv_variation *variation, uint64_t seed,
                      mv_gene *genes, int count, mv_error *error)
{
    MV_TRY(mv_encoding_check_playable(x->task.encoding, error));
    MV_TRY(
        mv_batch_check_genes(&(mv_batch){x->task, .genome_count = count, .genes = genes}, error));
    const size_t size = (size_t)count * mv_experiment_genome_size(x);
    gsl_rng *rng = mv_random_alloc();
    mv_gene *parents = malloc(size + 1);
    int32_t *mates = calloc((size_t)count + 1, sizeof *mates);
    const mv_status status = rng && parents && mates ? MV_OK : MV_NO_MEMORY(error);
    if (status == MV_OK) {
        for (int i = 0; i < count; i++)
            mates[i] = (i ^ 1) < count ? i ^ 1 : i;
        const mv_offspring offspring = {x->task.encoding,
                                        x->task.rows,
                                        count,
                                        genes,
                                        memcpy(parents, genes, size),
                                        NULL,
                                        mates};
        mv_random_start(rng, seed, 0, MV_FOR_VARIATION);
        mv_operators_of(x->task.encoding)->vary(&offspring, variation, rng);
    }
    free(rng);
    free(parents);
    free(mates);
    return status;
}

mv_status mv_genes_mutate(const mv_config *config, uint64_t seed, mv_gene *genes, int genome_count,
                          mv_error *error)
{
    MV_REQUIRE(config);
    MV_REQUIRE(genes);
    MV_REQUIRE_RANGE(genome_count, 0, INT32_MAX);
    mv_variation variation = config->settings.experiment.variation;
    variation.crossover = 0;
    return vary(&config->settings.experiment, &variation, seed, genes, genome_count, error);
}

mv_status mv_genes_cross(const mv_config *config, uint64_t seed, mv_gene *genes, int genome_count,
                         mv_error *error)
{
    MV_REQUIRE(config);
    MV_REQUIRE(genes);
    MV_REQUIRE_RANGE(genome_count, 0, INT32_MAX);
    const mv_variation variation = {.crossover = config->settings.experiment.variation.crossover,
                                    .allowed_keys = MV_ALL_KEYS};
    return vary(&config->settings.experiment, &variation, seed, genes, genome_count, error);
}
