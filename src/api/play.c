/* Playing a caller's genomes on a config's levels. */
#include <stdlib.h>

#include "config/config.h"
#include "parallel/evaluator.h"
#include "play/play.h"

static mv_status play_for_results(mv_evaluator *evaluator, const mv_batch *batch,
                                  mv_result *results, mv_error *error)
{
    const size_t count = (size_t)mv_batch_episode_count(batch);
    mv_outcome *outcomes = calloc(count, sizeof *outcomes);
    mv_effort effort = {.timing = evaluator->timing,
                        .behaviours = calloc(count, sizeof(mv_behaviour))};
    const mv_status status = outcomes && effort.behaviours
                                 ? mv_play(evaluator, batch, outcomes, &effort, error)
                                 : MV_NO_MEMORY(error);
    for (size_t i = 0; status == MV_OK && i < count; i++)
        results[i] = (mv_result){mv_outcome_fitness(&outcomes[i], &batch->task.suite.weights),
                                 outcomes[i], effort.behaviours[i]};
    free(outcomes);
    free(effort.behaviours);
    return status;
}

/* Plays the genome, or else the config's kind of genes; for the results, or else the outcomes. */
static mv_status play(mv_evaluator *evaluator, const mv_config *config, const mv_genome *genome,
                      mv_batch batch, mv_outcome *outcomes, mv_result *results, mv_error *error)
{
    MV_REQUIRE(evaluator);
    MV_REQUIRE(config);
    MV_REQUIRE(batch.seeds);
    MV_REQUIRE_RANGE(batch.genome_count, 0, MV_MAX_BATCH_EPISODES);
    MV_REQUIRE_RANGE(batch.seed_count, 0, MV_MAX_BATCH_EPISODES);
    batch.task = config->settings.experiment.task;
    if (genome) {
        batch.task.encoding = genome->encoding;
        batch.task.rows = genome->rows;
        batch.genes = genome->genes;
    }
    const double episodes =
        (double)batch.genome_count * batch.seed_count * mv_suite_level_count(&batch.task.suite);
    if (episodes > MV_MAX_BATCH_EPISODES)
        return MV_REFUSE(error, "%.0f episodes are more than the limit of %d in one call", episodes,
                         MV_MAX_BATCH_EPISODES);
    MV_TRY(mv_batch_check_genes(&batch, error));
    MV_TRY(mv_level_list_check_seeds(batch.task.levels, batch.seeds, batch.seed_count, error));
    MV_TRY(mv_encoding_check_playable(batch.task.encoding, error));
    if (episodes == 0)
        return MV_OK;
    if (results)
        return play_for_results(evaluator, &batch, results, error);
    return mv_play(evaluator, &batch, outcomes, &(mv_effort){.timing = evaluator->timing}, error);
}

mv_status mv_evaluator_play(mv_evaluator *evaluator, const mv_config *config, const mv_gene *genes,
                            int genome_count, const int32_t *level_seeds, int seed_count,
                            mv_outcome *outcomes, mv_error *error)
{
    MV_REQUIRE(genes);
    MV_REQUIRE(outcomes);
    const mv_batch batch = {.seed_count = seed_count, genome_count, level_seeds, genes};
    return play(evaluator, config, NULL, batch, outcomes, NULL, error);
}

mv_status mv_evaluator_play_genome(mv_evaluator *evaluator, const mv_config *config,
                                   const mv_genome *genome, const int32_t *level_seeds,
                                   int seed_count, mv_outcome *outcomes, mv_error *error)
{
    MV_REQUIRE(genome);
    MV_REQUIRE(outcomes);
    const mv_batch batch = {.seed_count = seed_count, 1, level_seeds};
    return play(evaluator, config, genome, batch, outcomes, NULL, error);
}

mv_status mv_evaluator_results(mv_evaluator *evaluator, const mv_config *config,
                               const mv_gene *genes, int genome_count, const int32_t *level_seeds,
                               int seed_count, mv_result *results, mv_error *error)
{
    MV_REQUIRE(genes);
    MV_REQUIRE(results);
    const mv_batch batch = {.seed_count = seed_count, genome_count, level_seeds, genes};
    return play(evaluator, config, NULL, batch, NULL, results, error);
}

mv_status mv_evaluator_genome_results(mv_evaluator *evaluator, const mv_config *config,
                                      const mv_genome *genome, const int32_t *level_seeds,
                                      int seed_count, mv_result *results, mv_error *error)
{
    MV_REQUIRE(genome);
    MV_REQUIRE(results);
    const mv_batch batch = {.seed_count = seed_count, 1, level_seeds};
    return play(evaluator, config, genome, batch, NULL, results, error);
}
