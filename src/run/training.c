#include "run/training.h"

#include <math.h>
#include <stdlib.h>

#include "base/clock.h"
#include "play/play.h"
#include "run/validation.h"

mv_status mv_training_init(mv_training *training, const mv_experiment *experiment,
                           mv_evaluator *evaluator, mv_error *error)
{
    const mv_shape shape = mv_experiment_shape(experiment);
    const mv_batch like = {experiment->task, shape.seeds, shape.individuals, NULL, NULL};
    const mv_level_list *levels = experiment->task.levels;
    mv_training *t = training;
    *t = (mv_training){
        .champion =
            mv_champion_vacant(mv_experiment_genome_size(experiment), mv_test_seeds(levels).count),
        .evaluator = evaluator,
        .outcomes = calloc((size_t)mv_evolution_most_outcomes(experiment), sizeof *t->outcomes),
        .one_level = mv_has_one_level(experiment),
        .champion_fitness = -INFINITY,
    };
    if (!t->champion.genes || !t->outcomes)
        return MV_NO_MEMORY(error);
    if (mv_experiment_needs_behaviours(experiment) &&
        !(t->behaviours =
              calloc((size_t)mv_evolution_most_outcomes(experiment), sizeof *t->behaviours)))
        return MV_NO_MEMORY(error);
    if ((experiment->task.shortcuts & MV_SKIP_DUPLICATES) && !t->behaviours &&
        !mv_experiment_picks_episodes(experiment) && !(t->duplicates = mv_duplicates_new(&like)))
        return MV_NO_MEMORY(error);
    return mv_evolution_init(&t->evolution, experiment, error);
}

void mv_training_free(mv_training *training)
{
    mv_evolution_free(&training->evolution);
    mv_champion_free(&training->champion);
    free(training->outcomes);
    free(training->behaviours);
    mv_duplicates_free(training->duplicates);
    *training = (mv_training){0};
}

static mv_status play(mv_training *t, const mv_batch *batch, mv_effort *effort, mv_error *error)
{
    return t->duplicates
               ? mv_duplicates_play(t->duplicates, t->evaluator, batch, t->outcomes, effort, error)
               : mv_play(t->evaluator, batch, t->outcomes, effort, error);
}

static bool is_due_for_validation(const mv_training *t)
{
    const mv_evolution *e = &t->evolution;
    const int64_t every = e->experiment->validate_every;
    if (t->one_level)
        return false;
    if (every == 0)
        return (t->steps + e->next.steps) / MV_VALIDATION_STEPS > t->steps / MV_VALIDATION_STEPS;
    return e->next.evaluations / every >
           (e->next.evaluations - mv_experiment_evaluations(e->experiment)) / every;
}

mv_status mv_training_advance(mv_training *training, mv_error *error)
{
    const double start = mv_clock_seconds();
    mv_evolution *e = &training->evolution;
    mv_batch batch;
    mv_effort effort = {.behaviours = training->behaviours};
    MV_TRY(mv_evolution_ask(e, training->evaluator, &batch, error));
    MV_TRY(play(training, &batch, &effort, error));
    MV_TRY(mv_evolution_tell(e, training->outcomes, training->behaviours, error));
    if (is_due_for_validation(training))
        MV_TRY(mv_validate(training->evaluator, e->experiment, e->next.parents, &e->next.validation,
                           error));
    e->next.steps_skipped = effort.steps_skipped + e->effort.steps_skipped;
    e->next.seconds = mv_clock_seconds() - start;
    mv_training_adopt_next(training);
    return MV_OK;
}

static void challenge_with_latest(mv_training *t, double validation)
{
    const mv_evolution *e = &t->evolution;
    const double fitness = e->latest.fitness[e->latest.parent_index[0]];
    if (t->one_level ? fitness < t->champion_fitness
                     : !mv_champion_yields_to(&t->champion, validation))
        return;
    t->champion_fitness = fitness;
    mv_champion_crown(&t->champion, e->generations_done - 1, validation, e->latest.parents,
                      mv_experiment_genome_size(e->experiment));
}

void mv_training_adopt_next(mv_training *training)
{
    mv_evolution_adopt_next(&training->evolution);
    training->steps += training->evolution.latest.steps;
    challenge_with_latest(training, training->evolution.latest.validation);
    training->evolution.latest.champion = training->champion.generation;
}

mv_status mv_training_renew_validation(mv_training *training, mv_error *error)
{
    mv_evolution *e = &training->evolution;
    const mv_level_list *levels = e->experiment->task.levels;
    if (!levels || levels->sizes.of_part[MV_VALIDATION] > 0 || isnan(e->next.validation) ||
        mv_validation_count(levels) == levels->sizes.of_part[MV_TRAINING])
        return MV_OK;
    return mv_validate(training->evaluator, e->experiment, e->next.parents, &e->next.validation,
                       error);
}

/* The best score on the validated front takes the title, unless the holder has a better one and no
 * member dominates it. */
static mv_status challenge_with_front(mv_training *t, mv_error *error)
{
    const mv_evolution *e = &t->evolution;
    const mv_experiment *x = e->experiment;
    const int32_t *seed = t->one_level ? e->latest.level_seeds : NULL;
    const mv_members *m = &t->champion.members;
    MV_TRY(mv_validate_members(t->evaluator, x, e->latest.parents, mv_experiment_sizes(x).parents,
                               seed, &t->champion.members, error));
    mv_members holder = {0};
    const mv_status status =
        mv_validate_members(t->evaluator, x, t->champion.genes, 1, seed, &holder, error);
    int best = -1;
    bool is_dominated = false;
    for (int i = 0; status == MV_OK && i < m->count; i++) {
        const double *measures = m->measures + (ptrdiff_t)i * m->measure_count;
        is_dominated |= mv_dominates(&x->measures, measures, holder.measures);
        if (m->is_on_front[i] && !mv_dominates(&x->measures, holder.measures, measures) &&
            (best < 0 || m->validation[i] > m->validation[best]))
            best = i;
    }
    const size_t size = mv_experiment_genome_size(x);
    if (best >= 0 && (is_dominated || m->validation[best] >= holder.validation[0]))
        mv_champion_crown(&t->champion, e->generations_done - 1, seed ? NAN : m->validation[best],
                          e->latest.parents + (size_t)best * size, size);
    else if (status == MV_OK && !seed)
        t->champion.validation = holder.validation[0];
    free(holder.validation);
    return status;
}

mv_status mv_training_conclude(mv_training *training, mv_error *error)
{
    const mv_evolution *e = &training->evolution;
    if (e->experiment->strategy->uses & MV_USES_OBJECTIVES) {
        MV_TRY(challenge_with_front(training, error));
    } else if (isnan(e->latest.validation) && !training->one_level) {
        double validation;
        MV_TRY(
            mv_validate(training->evaluator, e->experiment, e->latest.parents, &validation, error));
        challenge_with_latest(training, validation);
    }
    return mv_test_champion(training->evaluator, e->experiment, &training->champion, error);
}
