#include "run/validation.h"

#include <stdlib.h>

#include "marevo/statistics.h"
#include "play/play.h"

bool mv_has_one_level(const mv_experiment *x)
{
    const int listed = mv_experiment_listed_count(x);
    for (int i = 1; i < listed; i++)
        if (mv_experiment_listed(x, i) != mv_experiment_listed(x, 0))
            return false;
    return listed > 0 && !mv_experiment_picks_episodes(x) &&
           !(x->task.levels && x->task.levels->sizes.of_part[MV_VALIDATION] > 0);
}

/* One genome on some seeds. */
typedef struct trial {
    int count;
    int32_t *seeds;
    double *scores;
    mv_outcome *outcomes;
    mv_behaviour *behaviours; /* NULL unless a measure needs them */
} trial;

static mv_status trial_init(trial *t, const mv_experiment *x, int count, mv_error *error)
{
    const size_t episodes = (size_t)count * (size_t)mv_suite_level_count(&x->task.suite);
    const bool has_behaviours = mv_measures_have(&x->measures, MV_OF_BEHAVIOUR);
    *t = (trial){count, calloc((size_t)count, sizeof *t->seeds),
                 calloc((size_t)count, sizeof *t->scores), calloc(episodes, sizeof *t->outcomes),
                 has_behaviours ? calloc(episodes, sizeof *t->behaviours) : NULL};
    return t->seeds && t->scores && t->outcomes && (t->behaviours || !has_behaviours)
               ? MV_OK
               : MV_NO_MEMORY(error);
}

static void trial_free(trial *t)
{
    free(t->seeds);
    free(t->scores);
    free(t->outcomes);
    free(t->behaviours);
}

static mv_status play(trial *t, mv_evaluator *evaluator, const mv_task *task, const mv_gene *genes,
                      mv_error *error)
{
    const mv_batch batch = {*task, t->count, 1, t->seeds, genes};
    MV_TRY(
        mv_play(evaluator, &batch, t->outcomes, &(mv_effort){.behaviours = t->behaviours}, error));
    const size_t levels = (size_t)mv_suite_level_count(&task->suite);
    for (size_t i = 0; i < (size_t)t->count; i++)
        t->scores[i] = mv_suite_fitness(&task->suite, t->outcomes + i * levels);
    return MV_OK;
}

static mv_status validation_init(trial *t, const mv_experiment *x, const int32_t *fixed_seed,
                                 mv_error *error)
{
    MV_TRY(trial_init(t, x, fixed_seed ? 1 : mv_validation_count(x->task.levels), error));
    for (int i = 0; i < t->count; i++)
        t->seeds[i] = fixed_seed ? *fixed_seed : mv_validation_seed(x->task.levels, i);
    return MV_OK;
}

mv_status mv_validate(mv_evaluator *evaluator, const mv_experiment *x, const mv_gene *genes,
                      double *score, mv_error *error)
{
    trial t;
    mv_status status = validation_init(&t, x, NULL, error);
    if (status == MV_OK)
        status = play(&t, evaluator, &x->task, genes, error);
    if (status == MV_OK)
        *score = mv_estimate_mean(t.scores, t.count).mean;
    trial_free(&t);
    return status;
}

static void mark_front(mv_members *m, const mv_measures *objectives)
{
    const size_t width = (size_t)m->measure_count;
    for (size_t i = 0; i < (size_t)m->count; i++) {
        m->is_on_front[i] = true;
        for (size_t other = 0; m->is_on_front[i] && other < (size_t)m->count; other++)
            if (mv_dominates(objectives, m->measures + other * width, m->measures + i * width))
                m->is_on_front[i] = false;
    }
}

mv_status mv_validate_members(mv_evaluator *evaluator, const mv_experiment *x, const mv_gene *genes,
                              int count, const int32_t *fixed_seed, mv_members *members,
                              mv_error *error)
{
    trial t;
    mv_status status = validation_init(&t, x, fixed_seed, error);
    if (status == MV_OK)
        status = mv_members_init(members, count, x->measures.count, error);
    const mv_batch all = {x->task, .genes = genes};
    for (int i = 0; status == MV_OK && i < count; i++) {
        const mv_genome genome = mv_batch_genome(&all, i);
        if ((status = play(&t, evaluator, &x->task, genome.genes, error)) != MV_OK)
            break;
        members->validation[i] = mv_estimate_mean(t.scores, t.count).mean;
        const mv_performance performance = {genome,
                                            &x->task.suite,
                                            members->validation[i],
                                            t.count * mv_suite_level_count(&x->task.suite),
                                            t.outcomes,
                                            t.behaviours};
        for (int m = 0; m < x->measures.count; m++)
            members->measures[i * x->measures.count + m] = x->measures.of[m].kind->of(&performance);
    }
    if (status == MV_OK)
        mark_front(members, &x->measures);
    trial_free(&t);
    return status;
}

mv_status mv_test_champion(mv_evaluator *evaluator, const mv_experiment *x, mv_champion *champion,
                           mv_error *error)
{
    const mv_seed_range seeds = mv_test_seeds(x->task.levels);
    if (seeds.count == 0 || (!x->task.levels && x->task.suite.length <= MV_LONGEST_EMPTY_LEVEL))
        return MV_OK;
    trial t;
    mv_status status = trial_init(&t, x, seeds.count, error);
    for (int i = 0; status == MV_OK && i < t.count; i++)
        t.seeds[i] = seeds.first + i;
    if (status == MV_OK)
        status = play(&t, evaluator, &x->task, champion->genes, error);
    if (status == MV_OK)
        memcpy(champion->test, t.scores, (size_t)t.count * sizeof *t.scores);
    trial_free(&t);
    return status;
}
