#include "marevo/study.h"

#include <stdlib.h>

#include "api/study.h"
#include "base/memory_file.h"
#include "config/config.h"
#include "config/seeds.h"
#include "replay/replay.h"
#include "study/study.h"

mv_status mv_study_init(mv_study *study, const mv_genome *genome, const mv_config *config,
                        mv_error *error)
{
    MV_REQUIRE(genome);
    MV_REQUIRE(config);
    if (genome->rows == 0)
        return MV_REFUSE(error, "%s has no rules", genome->encoding->name);
    const mv_settings *s = &config->settings;
    *study = (mv_study){genome,
                        &s->experiment.task.suite,
                        &study->own_seeds,
                        s->experiment.task.levels,
                        NULL,
                        config->listeners.progress,
                        config->listeners.progress_context};
    MV_TRY(mv_evaluator_new(s->threads, &study->evaluator, error));
    return mv_seeds_for_scoring(s, true, &study->own_seeds, error);
}

void mv_study_clear(mv_study *study)
{
    mv_evaluator_free(study->evaluator);
    free(study->own_seeds.seeds);
}

mv_status mv_genome_explain(const mv_genome *genome, const mv_config *config, char **report,
                            mv_error *error)
{
    memory_file m;
    MV_TRY(open_file(&m, report, error));
    mv_study study = {0};
    mv_status status = mv_study_init(&study, genome, config, error);
    if (status == MV_OK)
        status = mv_study_explain(&study, m.file, error);
    mv_study_clear(&study);
    return close_file(&m, status, report, error);
}

mv_status mv_genome_prune(const mv_genome *genome, const mv_config *config, mv_genome **pruned,
                          mv_error *error)
{
    MV_REQUIRE(pruned);
    *pruned = NULL;
    mv_study study = {0};
    mv_simplified result = {0};
    mv_status status = mv_study_init(&study, genome, config, error);
    if (status == MV_OK)
        status = mv_study_reduce(
            &study, config->settings.is_set[OPT_TOLERANCE] ? &config->settings.tolerance : NULL,
            &result, error);
    mv_study_clear(&study);
    if (status == MV_OK && !(*pruned = malloc(sizeof **pruned)))
        status = MV_NO_MEMORY(error);
    if (status == MV_OK)
        **pruned = result.genome;
    else
        mv_genome_clear(&result.genome);
    return status;
}

static mv_status write_page(mv_replay_agent agent, const mv_config *config, char **page,
                            mv_error *error)
{
    MV_REQUIRE(agent.name);
    MV_REQUIRE(config);
    const mv_settings *s = &config->settings;
    agent.generation = s->generation;
    const mv_replay replay = {&agent,
                              1,
                              &s->experiment.task,
                              s->level_seed,
                              config->scoring_seeds.seeds,
                              config->scoring_seeds.count};
    memory_file m;
    MV_TRY(open_file(&m, page, error));
    return close_file(&m, mv_replay_write(&replay, m.file, error), page, error);
}

mv_status mv_genome_replay(const mv_genome *genome, const char *name, const mv_config *config,
                           char **page, mv_error *error)
{
    MV_REQUIRE(genome);
    return write_page((mv_replay_agent){genome, name}, config, page, error);
}

static mv_keys press_next(void *self, void *memory, const mv_observation *seen)
{
    (void)memory;
    const uint8_t **script = self; /* the next keys, and the end */
    if (script[0] < script[1])
        return *script[0]++;
    mv_observation_fail(seen, "the keys run out before the levels are over");
    return 0;
}

mv_status mv_keys_replay(const uint8_t *keys, size_t count, const char *name,
                         const mv_config *config, char **page, mv_error *error)
{
    MV_REQUIRE(keys);
    static const mv_encoding_operations nothing = {0};
    static const mv_encoding policy = {.name = "policy", .operations = &nothing};
    const uint8_t *script[] = {keys, keys + count};
    return write_page(
        (mv_replay_agent){&(mv_genome){&policy}, name, .player = &(mv_agent){press_next, script}},
        config, page, error);
}
