#include "study/report.h"

#include <math.h>

#include "base/print.h"
#include "genome/describe.h"

/* A rule that fires at all never reads as 0%. */
static void print_share(int64_t part, int64_t whole, FILE *file)
{
    const double percent = 100 * (double)part / (double)whole;
    if (part == 0 || percent < 0.01)
        fprintf(file, " %8s", part == 0 ? "never" : "<0.01%");
    else
        fprintf(file, " %7.2f%%", percent);
}

static void print_usage(const mv_rule_usage *usage, const mv_firings *firings, FILE *file)
{
    print_share(firings->steps, usage->steps, file);
    print_share(firings->episodes, usage->episode_count, file);
}

static void print_rule(const mv_ablation *ablation, int row, FILE *file)
{
    const mv_rule_usage *usage = &ablation->usage;
    const mv_estimate loss = mv_ablation_loss(ablation, row);
    fprintf(file, "%5d", mv_describe_number(usage->genome->encoding, row));
    print_usage(usage, &usage->obeyed[row].firings, file);
    fprintf(file, " %10.1f", fabs(loss.mean) < 0.05 ? 0 : loss.mean); /* never -0.0 */
    if (isnan(loss.margin))
        fprintf(file, " %8s  ", "-");
    else
        fprintf(file, " %8.1f  ", loss.margin);
    mv_describe_rule(usage->genome, row, file);
    fputc('\n', file);
}

/* Only a planner departs from what a rule says, so for other agents this prints nothing. */
static void print_departures(const mv_rule_usage *usage, FILE *file)
{
    const int rows = usage->genome->rows;
    for (int row = 0, printed = 0; row <= rows; row++) {
        const mv_service *service = row < rows ? &usage->obeyed[row] : &usage->by_default;
        if (service->seen_through + service->fallen_back == 0)
            continue;
        if (printed++ == 0)
            fputs("\nThe share of a rule's own steps at which its action is:\n"
                  " rule  seen through   fallen back\n",
                  file);
        if (row < rows)
            fprintf(file, "%5d     ", mv_describe_number(usage->genome->encoding, row));
        else
            fprintf(file, "%5s     ", "none");
        print_share(service->seen_through, service->firings.steps, file);
        fputs("     ", file);
        print_share(service->fallen_back, service->firings.steps, file);
        fputc('\n', file);
    }
}

void mv_print_explanation(const mv_ablation *ablation, FILE *file)
{
    const mv_rule_usage *usage = &ablation->usage;
    const mv_genome *genome = usage->genome;
    const bool has_entries = !genome->encoding->rule_format;
    fprintf(file,
            "level seeds: %d; episodes: %d; decisions: %lld\nmean fitness: ", usage->seeds->count,
            usage->episode_count, (long long)usage->steps);
    mv_print_estimate(mv_estimate_mean(ablation->scores, usage->seeds->count), file);
    fprintf(file, "\n\n%5s %8s %8s %10s %8s\n", mv_describe_noun(genome->encoding), "steps",
            "episodes", "loss", "+/-");

    int firing = 0;
    for (int row = 0; row < genome->rows; row++) {
        const bool fires = usage->obeyed[row].firings.steps > 0;
        firing += fires;
        if (fires || !has_entries)
            print_rule(ablation, row, file);
    }
    if (usage->by_default.firings.steps > 0) {
        fprintf(file, "%5s", "none");
        print_usage(usage, &usage->by_default.firings, file);
        fprintf(file, " %10s %8s  ", "-", "-");
        mv_describe_default(genome->encoding, file);
        fputc('\n', file);
    }
    fprintf(file,
            "\n%s that fire: %d of %d. Loss: the fall in mean fitness if %s, with its 95%% "
            "interval.\n",
            has_entries ? "Entries" : "Rules", firing, genome->rows,
            has_entries ? "that entry holds no key" : "that rule is removed");
    print_departures(usage, file);
}
