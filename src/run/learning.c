#include "run/learning.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/output_file.h"
#include "config/config.h"
#include "play/play.h"
#include "play/suite.h"
#include "search/evolution.h"

/* Every episode that the search asks for is paid for, even one that it has seen before. */
typedef struct play_budget {
    int plays;
    mv_learning_result *result;
    mv_outcome *outcomes;
    mv_behaviour *behaviours;
    double best_fitness;
    mv_gene *best_genes;
} play_budget;

static void note_play(play_budget *b, const mv_batch *batch, int index)
{
    const int play = ++b->result->plays;
    const mv_outcome *outcome = &b->outcomes[index];
    const double fitness = mv_outcome_fitness(outcome, &batch->task.suite.weights);
    if (outcome->ending == MV_WON && b->result->first_win == 0)
        b->result->first_win = play;
    if (play == 1 || fitness > b->best_fitness) {
        b->result->best_play = play;
        b->best_fitness = fitness;
        memcpy(b->best_genes, mv_batch_genome(batch, index).genes,
               mv_genome_size(batch->task.encoding, batch->task.rows));
    }
}

static mv_status spend(play_budget *b, mv_evolution *evolution, mv_learning_play *play,
                       void *context, mv_error *error)
{
    for (;;) {
        mv_batch batch;
        MV_TRY(mv_evolution_ask(evolution, NULL, &batch, error));
        batch.genome_count = mv_min(batch.genome_count, b->plays - b->result->plays);
        MV_TRY(play(context, &batch, b->outcomes, b->behaviours, error));
        for (int i = 0; i < batch.genome_count; i++)
            note_play(b, &batch, i);
        if (b->result->plays == b->plays)
            return MV_OK;
        MV_TRY(mv_evolution_tell(evolution, b->outcomes, b->behaviours, error));
        mv_evolution_adopt_next(evolution);
    }
}

mv_status mv_learn_level(const mv_experiment *experiment, int plays, mv_learning_play *play,
                         void *context, mv_learning_result *result, mv_gene *best_genes,
                         mv_error *error)
{
    *result = (mv_learning_result){.seed = experiment->seed};
    play_budget budget = {
        plays, result,
        calloc((size_t)mv_experiment_sizes(experiment).individuals, sizeof(mv_outcome)),
        calloc((size_t)mv_experiment_sizes(experiment).individuals, sizeof(mv_behaviour)),
        .best_genes = malloc(mv_experiment_genome_size(experiment))};
    mv_evolution evolution;
    mv_status status = mv_evolution_init(&evolution, experiment, error);
    if (status == MV_OK)
        status = budget.outcomes && budget.behaviours && budget.best_genes
                     ? spend(&budget, &evolution, play, context, error)
                     : MV_NO_MEMORY(error);
    const mv_batch last = {experiment->task, 1, 1, experiment->level_seeds.seeds,
                           budget.best_genes};
    if (status == MV_OK)
        status = play(context, &last, &result->outcome, NULL, error);
    if (status == MV_OK && best_genes)
        memcpy(best_genes, budget.best_genes, mv_experiment_genome_size(experiment));
    mv_evolution_free(&evolution);
    free(budget.outcomes);
    free(budget.behaviours);
    free(budget.best_genes);
    return status;
}

/* Plays batches, and reports how many plays they have come to. */
typedef struct meter {
    mv_evaluator *evaluator;
    const mv_listeners *listeners;
    mv_progress progress;
} meter;

static mv_status play_and_report(void *self, const mv_batch *batch, mv_outcome *outcomes,
                                 mv_behaviour *behaviours, mv_error *error)
{
    meter *m = self;
    MV_TRY(mv_play(m->evaluator, batch, outcomes, &(mv_effort){.behaviours = behaviours}, error));
    m->progress.done += mv_batch_episode_count(batch);
    mv_tell_progress(m->listeners, m->progress);
    return MV_OK;
}

/* The suite's levels of one seed, or some of a list. */
typedef struct course {
    const mv_settings *settings;
    const mv_seed_list *listed;
    int count;
} course;

static const char *genome_path(const course *c, int level, char path[PATH_MAX])
{
    const mv_settings *s = c->settings;
    const mv_task *task = &s->experiment.task;
    const char *ending = task->encoding->operations->file_ending;
    if (task->levels) {
        snprintf(path, PATH_MAX, "%s/level=%d%s", s->out, c->listed->seeds[level], ending);
        return path;
    }
    snprintf(path, PATH_MAX, "%s/difficulty=%d_type=%d%s", s->out,
             mv_suite_difficulty(&task->suite, level), mv_suite_type(&task->suite, level), ending);
    return path;
}

static mv_status prepare_folder(const course *c, mv_error *error)
{
    const mv_settings *s = c->settings;
    char path[PATH_MAX];
    mkdir(s->out, 0777); /* the checks say why, if it fails */
    for (int level = 0; level < c->count; level++)
        MV_TRY(mv_output_file_check(genome_path(c, level, path), s->force, NULL, error));
    return MV_OK;
}

static mv_status write_genome(const void *genome, FILE *file, mv_error *error)
{
    return mv_genome_write(genome, file, error);
}

/* Each level is learnt afresh from the same seed, so none depends on which others are asked for. */
static mv_status learn_all(const course *c, meter *m, mv_learning_result *results, mv_gene *genes,
                           mv_error *error)
{
    const mv_settings *s = c->settings;
    if (c->count > MV_MAX_LEVELS)
        return MV_REFUSE(error, "--levels: %d are more than the limit of %d to learn at once",
                         c->count, MV_MAX_LEVELS);
    if (s->level_seed >= MV_FIRST_VALIDATION_SEED)
        return MV_REFUSE(error, "--level-seed: seeds from %d up are kept for validation and tests",
                         MV_FIRST_VALIDATION_SEED);
    if (s->experiment.strategy->improve)
        return MV_REFUSE(error,
                         "--strategy %s replays episodes, which the track's count of plays has no "
                         "room for; give --strategy plus",
                         s->experiment.strategy->name);
    if (s->out)
        MV_TRY(prepare_folder(c, error));
    const mv_suite *suite = &s->experiment.task.suite;
    m->progress = (mv_progress){"play", 0, (int64_t)c->count * (MV_LEARNING_PLAYS + 1)};
    mv_tell_progress(m->listeners, m->progress);
    for (int level = 0; level < c->count; level++) {
        mv_level_spec spec = s->experiment.task.levels
                                 ? mv_suite_episode(suite, 0, c->listed->seeds[level]).level
                                 : mv_suite_episode(suite, level, s->level_seed).level;
        mv_experiment x = s->experiment;
        x.level_seeds = (mv_seed_list){1, &spec.seed};
        x.seeds_per_generation = x.task.suite.difficulty_count = x.task.suite.type_count = 1;
        x.task.suite.difficulties[0] = spec.difficulty;
        x.task.suite.types[0] = (int)spec.type;
        MV_TRY(mv_learn_level(&x, MV_LEARNING_PLAYS, play_and_report, m, &results[level], genes,
                              error));
        char path[PATH_MAX];
        if (s->out)
            MV_TRY(mv_output_file_write(genome_path(c, level, path), write_genome,
                                        &(mv_genome){x.task.encoding, x.task.rows, genes}, error));
    }
    return MV_OK;
}

mv_status mv_learn(const mv_config *config, mv_evaluator *evaluator, mv_learning_result *results,
                   mv_error *error)
{
    MV_REQUIRE(config);
    MV_REQUIRE(evaluator);
    MV_REQUIRE(results);
    mv_settings settings;
    mv_status status = mv_config_experiment(config, &settings, error);
    mv_gene *genes =
        status == MV_OK ? malloc(mv_experiment_genome_size(&settings.experiment)) : NULL;
    const mv_task *task = &settings.experiment.task;
    const course c = {&settings, &config->scoring_seeds,
                      task->levels ? config->scoring_seeds.count
                                   : mv_suite_level_count(&task->suite)};
    if (status == MV_OK)
        status = genes
                     ? learn_all(&c, &(meter){evaluator, &config->listeners}, results, genes, error)
                     : MV_NO_MEMORY(error);
    free(genes);
    mv_settings_free(&settings);
    return status;
}
