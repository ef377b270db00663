#include "cli/rule_study.h"

#include <math.h>

#include "agent/legend.h"
#include "cli/progress.h"
#include "cli/run_summary.h"
#include "evolve/ablation.h"
#include "evolve/prune.h"

/* A rule that fires at all never reads as 0%. */
static void print_share(int64_t part, int64_t whole)
{
    const double percent = 100 * (double)part / (double)whole;
    if (part == 0 || percent < 0.01)
        printf(" %8s", part == 0 ? "never" : "<0.01%");
    else
        printf(" %7.2f%%", percent);
}

static void print_usage(const mv_survey *survey, const mv_usage *usage)
{
    print_share(usage->steps, survey->steps);
    print_share(usage->episodes, survey->episode_count);
}

static void print_rule(const mv_ablation *ablation, int row)
{
    const mv_survey *survey = &ablation->survey;
    const mv_estimate loss = mv_ablation_loss(ablation, row);
    printf("%5d", mv_legend_number(survey->genome->kind, row));
    print_usage(survey, &survey->rules[row]);
    printf(" %10.1f", fabs(loss.mean) < 0.05 ? 0 : loss.mean); /* never -0.0 */
    if (isnan(loss.margin))
        printf(" %8s  ", "-");
    else
        printf(" %8.1f  ", loss.margin);
    mv_legend_write_rule(survey->genome, row, stdout);
    putchar('\n');
}

static void print_explanation(const mv_ablation *ablation)
{
    const mv_survey *survey = &ablation->survey;
    const mv_genome *genome = survey->genome;
    const bool is_table = !genome->kind->vocabulary;
    printf("level seeds: %d; episodes: %d; decisions: %lld\nmean fitness: ", survey->seeds->count,
           survey->episode_count, (long long)survey->steps);
    print_estimate(mv_estimate_mean(ablation->scores, survey->seeds->count), stdout);
    printf("\n\n%5s %8s %8s %10s %8s\n", mv_legend_noun(genome->kind), "steps", "episodes", "loss",
           "+/-");

    int firing = 0;
    for (int row = 0; row < genome->rows; row++) {
        const bool fires = survey->rules[row].steps > 0;
        firing += fires;
        if (fires || !is_table)
            print_rule(ablation, row);
    }
    if (survey->unmatched.steps > 0) {
        printf("%5s", "none");
        print_usage(survey, &survey->unmatched);
        printf(" %10s %8s  ", "-", "-");
        mv_legend_write_default(genome->kind, stdout);
        putchar('\n');
    }
    printf("\n%s that fire: %d of %d. Loss: the fall in mean fitness if %s, with its 95%% "
           "interval.\n",
           is_table ? "Entries" : "Rules", firing, genome->rows,
           is_table ? "that entry holds no key" : "that rule is removed");
}

mv_status rule_study_explain(const mv_genome *genome, const settings *s, mv_error *error)
{
    const mv_experiment *x = &s->experiment;
    mv_ablation ablation;
    mv_status status = mv_ablation_init(&ablation, genome, &x->task.suite, &x->level_seeds, error);
    progress bar = progress_begin(s->progress, "episode", 0, ablation.survey.episode_count);
    for (int i = 0; status == MV_OK && i < ablation.survey.episode_count; i++) {
        status = mv_ablation_play(&ablation, i, error);
        progress_update(&bar, i + 1, "");
    }
    progress_end(&bar);
    if (status == MV_OK)
        print_explanation(&ablation);
    mv_ablation_free(&ablation);
    return status;
}

static mv_status survey_all(mv_survey *survey, const settings *s, mv_error *error)
{
    mv_status status = MV_OK;
    progress bar = progress_begin(s->progress, "episode", 0, survey->episode_count);
    for (int i = 0; status == MV_OK && i < survey->episode_count; i++) {
        mv_outcome outcome;
        status = mv_survey_play(survey, i, &outcome, error);
        progress_update(&bar, i + 1, "");
    }
    progress_end(&bar);
    return status;
}

static mv_status prune(mv_survey *survey, const settings *s, bool *kept, mv_error *error)
{
    MV_TRY(survey_all(survey, s, error));
    mv_status status = mv_prune_by_action(survey, kept, error);
    progress bar = progress_begin(s->progress, "rule", 0, survey->genome->rows);
    for (int row = 0; status == MV_OK && row < survey->genome->rows; row++) {
        status = mv_prune_by_play(survey, kept, row, error);
        progress_update(&bar, row + 1, "");
    }
    progress_end(&bar);
    return status;
}

mv_status rule_study_prune(const mv_genome *genome, const settings *s, bool *kept, mv_error *error)
{
    const mv_experiment *x = &s->experiment;
    mv_survey survey;
    mv_status status = mv_survey_init(&survey, genome, &x->task.suite, &x->level_seeds, error);
    if (status == MV_OK)
        status = prune(&survey, s, kept, error);
    mv_survey_free(&survey);
    return status;
}
