#include "marevo/study.h"

#include <stdlib.h>

#include "api/study.h"
#include "base/memory_file.h"
#include "config/config.h"
#include "config/seeds.h"
#include "genome/reflex/load.h"
#include "replay/replay.h"
#include "study/losses.h"
#include "study/study.h"

mv_status mv_study_init(mv_study *study, const mv_genome *genome, const mv_config *config,
                        mv_error *error)
{
    MV_REQUIRE(genome);
    MV_REQUIRE(config);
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

static mv_status study_rules(mv_study *study, const mv_genome *genome, const mv_config *config,
                             mv_error *error)
{
    MV_TRY(mv_study_init(study, genome, config, error));
    return mv_genome_rule_count(genome) > 0
               ? MV_OK
               : MV_REFUSE(error, "%s has no rules", genome->encoding->name);
}

/* Rare losses need more episodes than a score does. */
static mv_status take_more_seeds(mv_seed_list *list, mv_error *error)
{
    enum { SEEDS = 250 };
    free(list->seeds);
    *list = (mv_seed_list){SEEDS, calloc(SEEDS, sizeof *list->seeds)};
    for (int i = 0; list->seeds && i < SEEDS; i++)
        list->seeds[i] = MV_FIRST_VALIDATION_SEED + i;
    return list->seeds ? MV_OK : MV_NO_MEMORY(error);
}

mv_status mv_genome_losses(const mv_genome *genome, const mv_config *config, char **report,
                           mv_error *error)
{
    memory_file m;
    MV_TRY(open_file(&m, report, error));
    mv_study study = {0};
    mv_status status = mv_study_init(&study, genome, config, error);
    if (status == MV_OK && !study.levels && config->settings.experiment.level_seeds.count == 0)
        status = take_more_seeds(&study.own_seeds, error);
    if (status == MV_OK && config->settings.table_format > 1)
        status = MV_REFUSE(error, "--format: losses are printed as text or csv");
    if (status == MV_OK)
        status = mv_study_losses(&study, config->settings.table_format == 1, m.file, error);
    mv_study_clear(&study);
    return close_file(&m, status, report, error);
}

mv_status mv_genome_steps(const mv_genome *genome, const mv_config *config, int level,
                          int32_t level_seed, char **table, mv_error *error)
{
    MV_REQUIRE(config);
    const mv_task *task = &config->settings.experiment.task;
    MV_REQUIRE_RANGE(level, 0, mv_suite_level_count(&task->suite) - 1);
    MV_TRY(mv_level_list_check_seeds(task->levels, &level_seed, 1, error));
    memory_file m;
    MV_TRY(open_file(&m, table, error));
    mv_study study = {0};
    mv_status status = mv_study_init(&study, genome, config, error);
    if (status == MV_OK)
        status = mv_study_steps(&study, level, level_seed, m.file, error);
    mv_study_clear(&study);
    return close_file(&m, status, table, error);
}

mv_status mv_genome_explain(const mv_genome *genome, const mv_config *config, char **report,
                            mv_error *error)
{
    memory_file m;
    MV_TRY(open_file(&m, report, error));
    mv_study study = {0};
    mv_status status = study_rules(&study, genome, config, error);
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
    mv_status status = study_rules(&study, genome, config, error);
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

mv_status mv_genes_text(const char *vocabulary, const mv_gene *genes, int rows, int columns,
                        char **text, mv_error *error)
{
    MV_REQUIRE(vocabulary);
    MV_REQUIRE(genes);
    MV_REQUIRE_RANGE(rows, 1, MV_MAX_RULES);
    mv_genome genome = {.rows = rows, .genes = (mv_gene *)genes};
    MV_TRY(mv_vocabulary_load(&(mv_vocabulary_request){.stored = vocabulary}, &genome.encoding,
                              error));
    const mv_status status = columns == genome.encoding->columns
                                 ? mv_genome_text(&genome, text, error)
                                 : MV_REFUSE(error, "the genes do not fit the vocabulary");
    mv_encoding_release(genome.encoding);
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
