#include "cli/scores.h"

#include <limits.h>
#include <math.h>
#include <string.h>

#include "base/json.h"
#include "base/print.h"
#include "base/text.h"

void print_mean(const double *values, int count)
{
    mv_print_estimate(mv_estimate_mean(values, count), stdout);
}

void print_run_summary(const mv_run_summary *summary)
{
    if (summary->step_budget)
        printf("generations  %d, with %lld of %lld steps, in ", summary->generations_done,
               (long long)summary->steps, (long long)summary->step_budget);
    else
        printf("generations  %d of %d in ", summary->generations_done, summary->generations);
    mv_print_duration(summary->seconds, stdout);
    printf(", %s\n", summary->finished ? "finished" : "not finished");
    if (summary->generations_done == 0)
        return;
    printf("mean best    %.2f on the training seeds, so it is optimistic\n", summary->mean_best);
    printf("champion     the best of generation %d\n", summary->champion_generation);
    if (!isnan(summary->validation)) {
        printf("validation   %.2f on %d ", summary->validation, summary->validated_on);
        if (summary->levels && !summary->validation_levels)
            printf("of its %d training levels", summary->levels);
        else
            fputs(summary->levels ? "levels" : "seeds", stdout);
        puts(", by which it was chosen");
    }
    if (!summary->has_unseen_levels) {
        puts(summary->levels ? "test         none: without --test-levels there is no test score"
                             : "test         none: levels this short are all flat and empty");
    } else if (summary->finished) {
        fputs("test         ", stdout);
        mv_print_estimate(summary->test_mean, stdout);
        printf(" on %d %s\n", summary->levels ? summary->test_levels : MV_TEST_SEEDS,
               summary->levels ? "test levels" : "unseen seeds");
    }
}

void print_json_text(int index, const char *name, const char *text)
{
    mv_json_text_member(index, name, text, stdout);
}

void print_json_number(const char *name, double value)
{
    mv_json_member(name, value, stdout);
}

void print_json_mean(const double *values, int count)
{
    const mv_estimate estimate = mv_estimate_mean(values, count);
    print_json_number("mean", estimate.mean);
    print_json_number("low", estimate.mean - estimate.margin);
    print_json_number("high", estimate.mean + estimate.margin);
}

void print_csv_name(const char *name)
{
    char buffer[PATH_MAX];
    name = mv_text_as_utf8(name, buffer, sizeof buffer);
    fputs(",\"", stdout);
    /* Still the same path, but no formula to a spreadsheet. */
    if (*name && strchr("=+-@", *name))
        fputs("./", stdout);
    for (; *name; name++) {
        if (*name == '"')
            putchar('"');
        putchar(*name);
    }
    putchar('"');
}

void end_csv_row(const mv_config *config, int32_t level_seed)
{
    if (mv_config_level_name(config, level_seed))
        print_csv_name(mv_config_level_name(config, level_seed));
    putchar('\n');
}

void print_episode_csv(const mv_suite *suite, int level, int32_t level_seed,
                       const mv_outcome *outcome)
{
    printf("%d,%d,%d,%d,%.9g,%d,%d,%d,%.17g,%s", level_seed, mv_suite_difficulty(suite, level),
           mv_suite_type(suite, level), outcome->ending == MV_WON, outcome->distance, outcome->mode,
           outcome->time_left, outcome->steps, mv_outcome_fitness(outcome, &suite->weights),
           mv_ending_name(outcome->ending));
}
