/* Playing a caller's genomes on a config's levels. */
#include "config/config.h"
#include "genome/reflex/vocabulary.h"
#include "play/evaluator.h"

static mv_status play(mv_evaluator *evaluator, const mv_batch *batch, mv_outcome *outcomes,
                      mv_error *error)
{
    const double episodes =
        (double)batch->genome_count * batch->seed_count * mv_suite_level_count(&batch->task.suite);
    if (episodes > MV_MAX_BATCH_EPISODES)
        return MV_REFUSE(error, "%.0f episodes are more than the limit of %d in one call", episodes,
                         MV_MAX_BATCH_EPISODES);
    MV_TRY(mv_batch_check_genes(batch, error));
    if (batch->task.encoding->reflex)
        MV_TRY(mv_vocabulary_check_playable(batch->task.encoding->reflex, error));
    mv_effort effort = {.timing = evaluator->timing};
    return episodes > 0 ? evaluator->play(evaluator->self, batch, outcomes, &effort, error) : MV_OK;
}

mv_status mv_evaluator_play(mv_evaluator *evaluator, const mv_config *config, const mv_gene *genes,
                            int genome_count, const int32_t *level_seeds, int seed_count,
                            mv_outcome *outcomes, mv_error *error)
{
    MV_REQUIRE(evaluator);
    MV_REQUIRE(config);
    MV_REQUIRE(genes);
    MV_REQUIRE_RANGE(genome_count, 0, MV_MAX_BATCH_EPISODES);
    MV_REQUIRE(level_seeds);
    MV_REQUIRE_RANGE(seed_count, 0, MV_MAX_BATCH_EPISODES);
    MV_REQUIRE(outcomes);
    const mv_task *task = &config->settings.experiment.task;
    return play(evaluator, &(mv_batch){*task, seed_count, genome_count, level_seeds, genes},
                outcomes, error);
}

mv_status mv_evaluator_play_genome(mv_evaluator *evaluator, const mv_config *config,
                                   const mv_genome *genome, const int32_t *level_seeds,
                                   int seed_count, mv_outcome *outcomes, mv_error *error)
{
    MV_REQUIRE(evaluator);
    MV_REQUIRE(config);
    MV_REQUIRE(genome);
    MV_REQUIRE(level_seeds);
    MV_REQUIRE_RANGE(seed_count, 0, MV_MAX_BATCH_EPISODES);
    MV_REQUIRE(outcomes);
    mv_task task = config->settings.experiment.task;
    task.encoding = genome->encoding;
    task.rows = genome->rows;
    return play(evaluator, &(mv_batch){task, seed_count, 1, level_seeds, genome->genes}, outcomes,
                error);
}
