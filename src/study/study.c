#include "study/study.h"

#include <stdlib.h>

#include "base/threads.h"
#include "study/prune.h"
#include "study/report.h"
#include "study/variants.h"

/* Each thread tallies whole seeds by itself, and the first then takes in the others' tallies. */
typedef struct team {
    const mv_study *study;
    mv_threads *threads;
    mv_ablation *tallies; /* for each thread */
    bool with_losses;
    const bool *subset; /* that is being compared with the whole */
    int first_episode;  /* of that comparison */
} team;

static void report(const mv_study *study, const char *unit, int64_t done, int64_t total)
{
    if (study->progress)
        study->progress(study->context, &(mv_progress){unit, done, total, 0, ""});
}

static void report_seeds(void *context, int done)
{
    const mv_study *study = ((const team *)context)->study;
    const int64_t levels = mv_suite_level_count(study->suite);
    report(study, "episode", done * levels, study->seeds->count * levels);
}

static mv_status tally_seed(void *context, int thread, int seed, mv_error *error)
{
    const team *t = context;
    mv_ablation *own = &t->tallies[thread];
    const int levels = mv_suite_level_count(t->study->suite);
    for (int episode = seed * levels; episode < (seed + 1) * levels; episode++)
        MV_TRY(t->with_losses ? mv_ablation_play(own, episode, error)
                              : mv_rule_usage_play(&own->usage, episode, &(mv_outcome){0}, error));
    return MV_OK;
}

static mv_status tally_all(team *t, mv_error *error)
{
    const mv_study *s = t->study;
    if (!(t->tallies = calloc((size_t)s->threads, sizeof *t->tallies)))
        return MV_NO_MEMORY(error);
    for (int i = 0; i < s->threads; i++)
        MV_TRY(mv_ablation_init(&t->tallies[i], s, error));
    MV_TRY(mv_threads_new(s->threads, &t->threads, error));
    MV_TRY(mv_threads_loop(t->threads, &(mv_loop){s->seeds->count, tally_seed, report_seeds, t},
                           error));
    for (int i = 1; i < s->threads; i++)
        MV_TRY(mv_ablation_merge(&t->tallies[0], &t->tallies[i], error));
    return MV_OK;
}

static void disband(team *t)
{
    mv_threads_free(t->threads);
    for (int i = 0; t->tallies && i < t->study->threads; i++)
        mv_ablation_free(&t->tallies[i]);
    free(t->tallies);
}

mv_status mv_study_explain(const mv_study *study, FILE *file, mv_error *error)
{
    team t = {study, .with_losses = true};
    mv_status status = tally_all(&t, error);
    const mv_ablation *all = t.tallies;
    if (status == MV_OK)
        mv_print_explanation(all, file);
    if (status == MV_OK && study->genome->encoding->reflex)
        status = mv_print_sensor_worth(study, all->usage.readings, all->scores, file, error);
    disband(&t);
    return status;
}

static mv_status stop_if_unlike(void *context, int thread, int index, mv_error *error)
{
    const team *t = context;
    mv_rule_usage *usage = &t->tallies[thread].usage;
    bool alike = false;
    MV_TRY(mv_subset_plays_alike(usage, t->subset,
                                 (t->first_episode + index) % usage->episode_count, &alike, error));
    return alike ? MV_OK : MV_STOP(error, "the keys differ");
}

static mv_status drop_if_no_key_changes(team *t, bool *kept, int row, mv_error *error)
{
    const mv_rule_usage *usage = &t->tallies[0].usage;
    t->subset = kept;
    t->first_episode = mv_first_episode_of(usage, kept, row);
    kept[row] = false;
    const mv_status status = mv_threads_loop(
        t->threads, &(mv_loop){usage->episode_count, stop_if_unlike, NULL, t}, error);
    kept[row] = status != MV_OK;
    return status == MV_STOPPED ? MV_OK : status;
}

static mv_status prune(team *t, bool *kept, mv_error *error)
{
    const mv_genome *genome = t->study->genome;
    MV_TRY(tally_all(t, error));
    MV_TRY(mv_prune_by_action(&t->tallies[0].usage, kept, error));
    if (!mv_prune_needs_play(genome))
        return MV_OK;
    for (int row = 0; row < genome->rows; row++) {
        report(t->study, "rule", row, genome->rows);
        if (kept[row] && mv_subset_size(genome, kept) > 1)
            MV_TRY(drop_if_no_key_changes(t, kept, row, error));
    }
    report(t->study, "rule", genome->rows, genome->rows);
    return MV_OK;
}

mv_status mv_study_prune(const mv_study *study, bool *kept, mv_error *error)
{
    team t = {study};
    const mv_status status = prune(&t, kept, error);
    disband(&t);
    return status;
}

mv_status mv_study_reduce(const mv_study *study, const double *tolerance, mv_simplified *result,
                          mv_error *error)
{
    if (tolerance)
        return mv_study_simplify(study, *tolerance, result, error);
    MV_TRY(mv_study_prune(study, result->kept, error));
    return mv_genome_subset(study->genome, result->kept, &result->genome, error);
}
