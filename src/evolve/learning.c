#include "evolve/learning.h"

#include <stdlib.h>

#include "base/util.h"
#include "evolve/evolution.h"

/* The environment: evolution reaches the level through it alone. It counts each episode that it is
 * asked for, even one that a shortcut then answers without playing. */
typedef struct referee {
    const mv_evaluator *evaluator;
    int budget;
    mv_lesson *lesson;
    double best_fitness;
    mv_gene *best_genes;
} referee;

static void note_play(referee *r, const mv_task *task, const mv_gene *genes,
                      const mv_outcome *outcome)
{
    const int play = ++r->lesson->plays;
    const double fitness = mv_outcome_fitness(outcome, &task->suite.weights);
    if (outcome->ending == MV_WON && r->lesson->first_win == 0)
        r->lesson->first_win = play;
    if (play == 1 || fitness > r->best_fitness) {
        r->lesson->best_play = play;
        r->best_fitness = fitness;
        memcpy(r->best_genes, genes, mv_genome_size(task->kind, task->rows));
    }
}

static mv_status play_within_budget(void *self, const mv_batch *batch, mv_outcome *outcomes,
                                    mv_effort *effort, mv_error *error)
{
    referee *r = self;
    if (mv_batch_episode_count(batch) != batch->genome_count)
        return MV_REFUSE(error, "the learning track is played on one level at a time");
    mv_batch allowed = *batch;
    allowed.genome_count = mv_min(batch->genome_count, r->budget - r->lesson->plays);
    MV_TRY(r->evaluator->play(r->evaluator->self, &allowed, outcomes, effort, error));

    const size_t size = mv_genome_size(batch->task.kind, batch->task.rows);
    for (int i = 0; i < allowed.genome_count; i++)
        note_play(r, &batch->task, batch->genes + (size_t)i * size, &outcomes[i]);
    if (r->lesson->plays < r->budget)
        return MV_OK;
    mv_error_set(error, "all plays are spent");
    return MV_STOPPED;
}

mv_status mv_learn(const mv_experiment *experiment, int plays, const mv_evaluator *evaluator,
                   mv_lesson *lesson, mv_error *error)
{
    *lesson = (mv_lesson){0};
    referee r = {evaluator, plays, lesson,
                 .best_genes = malloc(mv_experiment_genome_size(experiment))};
    if (!r.best_genes)
        return MV_NO_MEMORY(error);

    const mv_evaluator counted = {play_within_budget, &r};
    /* Skipping twins would hide their plays from the referee. */
    mv_experiment open = *experiment;
    open.task.shortcuts &= ~(unsigned)MV_SKIP_TWINS;
    mv_evolution evolution;
    mv_status status = mv_evolution_init(&evolution, &open, error);
    while (status == MV_OK)
        status = mv_evolution_advance(&evolution, &counted, error);
    if (lesson->plays == plays) {
        const mv_batch last = {experiment->task, 1, 1, experiment->level_seeds.seeds, r.best_genes};
        status = evaluator->play(evaluator->self, &last, &lesson->outcome, &(mv_effort){0}, error);
    }
    mv_evolution_free(&evolution);
    free(r.best_genes);
    return status;
}
