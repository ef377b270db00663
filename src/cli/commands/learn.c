#include <stdlib.h>
#include <string.h>

#include "cli/command.h"
#include "cli/scores.h"

static void print_csv(const mv_config *config, const mv_suite *suite,
                      const mv_learning_result *results)
{
    const int32_t level_seed = (int32_t)strtol(option_text(config, "level-seed"), NULL, 10);
    puts(EPISODE_COLUMNS ",plays,first_win,best_play,seed");
    for (int level = 0; level < mv_suite_level_count(suite); level++) {
        const mv_learning_result *r = &results[level];
        print_episode_csv(suite, level, level_seed, &r->outcome);
        printf(",%d,", r->plays);
        if (r->first_win > 0)
            printf("%d", r->first_win);
        printf(",%d,%lld\n", r->best_play, (long long)r->seed);
    }
}

static void print_table(const mv_config *config, const mv_suite *suite,
                        const mv_learning_result *results)
{
    const int levels = mv_suite_level_count(suite);
    printf("genome %s, strategy %s, seed %lld, level seed %s; the score is that of play %d\n\n",
           option_text(config, "genome"), option_text(config, "strategy"),
           (long long)results[0].seed, option_text(config, "level-seed"), MV_LEARNING_PLAYS + 1);
    puts("difficulty  type         plays  first win  best play  ending  distance     score");
    double total = 0;
    int wins = 0;
    for (int level = 0; level < levels; level++) {
        const mv_learning_result *r = &results[level];
        const double score = mv_outcome_fitness(&r->outcome, &suite->weights);
        char first_win[16] = "-";
        if (r->first_win > 0)
            snprintf(first_win, sizeof first_win, "%d", r->first_win);
        printf("%10d  %-11s %6d %10s %10d  %-6s %9.1f %9.1f\n", mv_suite_difficulty(suite, level),
               mv_level_type_name(mv_suite_type(suite, level)), r->plays, first_win, r->best_play,
               mv_ending_name(r->outcome.ending), r->outcome.distance, score);
        total += score;
        wins += r->outcome.ending == MV_WON;
    }
    printf("\nwon %d of %d; total score %.1f\n", wins, levels, total);
}

static mv_status run(const invocation *call, mv_error *error)
{
    mv_suite suite;
    mv_config_suite(call->config, &suite, error);
    mv_learning_result results[MV_MAX_LEVELS];
    const mv_status status = mv_learn(call->config, call->evaluator, results, error);
    const bool as_csv = strcmp(option_text(call->config, "format"), "csv") == 0;
    if (status == MV_OK)
        (as_csv ? print_csv : print_table)(call->config, &suite, results);
    return status;
}

const command command_learn = {
    .name = "learn",
    .usage = "[--out FOLDER] [OPTIONS]",
    .summary = "the learning track: 10,000 plays of a level, and the score of the next",
    .spreads = true,
    .run = run,
};
