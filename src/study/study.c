#include "study/study.h"

#include <stdlib.h>

#include "parallel/map.h"
#include "study/prune.h"
#include "study/report.h"
#include "study/variants.h"

/* Each thread tallies whole seeds by itself, and the first then takes in the others' tallies. */
typedef struct team {
    const mv_study *study;
    int threads;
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

static mv_status tally_seeds(const mv_map *map, mv_block seeds, mv_worker *worker, void *results,
                             mv_error *error)
{
    (void)results;
    const team *t = map->context;
    mv_ablation *own = &t->tallies[worker->thread];
    const int levels = mv_suite_level_count(t->study->suite);
    for (int episode = seeds.first * levels; episode < (seeds.first + seeds.count) * levels;
         episode++)
        MV_TRY(t->with_losses ? mv_ablation_play(own, episode, error)
                              : mv_rule_usage_play(&own->usage, episode, &(mv_outcome){0}, error));
    return MV_OK;
}

static mv_status tally_all(team *t, mv_error *error)
{
    const mv_study *s = t->study;
    t->threads = mv_evaluator_threads(s->evaluator);
    if (!(t->tallies = calloc((size_t)t->threads, sizeof *t->tallies)))
        return MV_NO_MEMORY(error);
    for (int i = 0; i < t->threads; i++)
        MV_TRY(mv_ablation_init(&t->tallies[i], s, error));
    report_seeds(t, 0);
    const mv_map map = {tally_seeds, s->seeds->count, .largest_block = 1, .progress = report_seeds,
                        .context = t};
    MV_TRY(mv_map_run(s->evaluator, &map, error));
    for (int i = 1; i < t->threads; i++)
        MV_TRY(mv_ablation_merge(&t->tallies[0], &t->tallies[i], error));
    return MV_OK;
}

static void free_tallies(team *t)
{
    for (int i = 0; t->tallies && i < t->threads; i++)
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
    if (status == MV_OK && mv_has_intervals(study->genome->encoding))
        status = mv_print_sensor_worth(study, all->usage.readings, all->scores, file, error);
    free_tallies(&t);
    return status;
}

static mv_status stop_if_unlike(const mv_map *map, mv_block one, mv_worker *worker, void *results,
                                mv_error *error)
{
    (void)results;
    const team *t = map->context;
    mv_rule_usage *usage = &t->tallies[worker->thread].usage;
    bool alike = false;
    MV_TRY(mv_subset_plays_alike(
        usage, t->subset, (t->first_episode + one.first) % usage->episode_count, &alike, error));
    return alike ? MV_OK : MV_STOP(error, "the keys differ");
}

static mv_status drop_if_no_key_changes(team *t, bool *kept, int row, mv_error *error)
{
    const mv_rule_usage *usage = &t->tallies[0].usage;
    t->subset = kept;
    t->first_episode = mv_first_episode_of(usage, kept, row);
    kept[row] = false;
    const mv_map map = {stop_if_unlike, usage->episode_count, .largest_block = 1, .context = t};
    const mv_status status = mv_map_run(t->study->evaluator, &map, error);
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
    free_tallies(&t);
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
