#include <stdlib.h>
#include <string.h>

#include "cli/command.h"
#include "cli/scores.h"

/* The suite's levels of one seed, or text levels. */
typedef struct track {
    const mv_config *config;
    mv_suite suite;
    int count;
    const int32_t *listed; /* their seeds; NULL for the first sort */
    mv_learning_result results[MV_MAX_LEVELS];
} track;

static void print_csv(const track *t)
{
    const int32_t level_seed = (int32_t)strtol(option_text(t->config, "level-seed"), NULL, 10);
    printf(EPISODE_COLUMNS ",plays,first_win,best_play,seed%s\n", t->listed ? ",level" : "");
    for (int level = 0; level < t->count; level++) {
        const mv_learning_result *r = &t->results[level];
        const int32_t seed = t->listed ? t->listed[level] : level_seed;
        print_episode_csv(&t->suite, t->listed ? 0 : level, seed, &r->outcome);
        printf(",%d,", r->plays);
        if (r->first_win > 0)
            printf("%d", r->first_win);
        printf(",%d,%lld", r->best_play, (long long)r->seed);
        end_csv_row(t->config, seed);
    }
}

static void print_table(const track *t)
{
    printf("genome %s, strategy %s, seed %lld", option_text(t->config, "genome"),
           option_text(t->config, "strategy"), (long long)t->results[0].seed);
    if (!t->listed)
        printf(", level seed %s", option_text(t->config, "level-seed"));
    printf("; the score is that of play %d\n\n", MV_LEARNING_PLAYS + 1);
    printf("%s  plays  first win  best play  ending  distance     score%s\n",
           t->listed ? "" : "difficulty  type       ", t->listed ? "  level" : "");
    double total = 0;
    int wins = 0;
    for (int level = 0; level < t->count; level++) {
        const mv_learning_result *r = &t->results[level];
        const double score = mv_outcome_fitness(&r->outcome, &t->suite.weights);
        char first_win[16] = "-";
        if (r->first_win > 0)
            snprintf(first_win, sizeof first_win, "%d", r->first_win);
        if (!t->listed)
            printf("%10d  %-11s", mv_suite_difficulty(&t->suite, level),
                   mv_level_type_name(mv_suite_type(&t->suite, level)));
        printf(" %6d %10s %10d  %-6s %9.1f %9.1f", r->plays, first_win, r->best_play,
               mv_ending_name(r->outcome.ending), r->outcome.distance, score);
        if (t->listed)
            printf("  %s", mv_config_level_name(t->config, t->listed[level]));
        putchar('\n');
        total += score;
        wins += r->outcome.ending == MV_WON;
    }
    printf("\nwon %d of %d; total score %.1f\n", wins, t->count, total);
}

static mv_status run(const invocation *call, mv_error *error)
{
    track t = {call->config};
    mv_config_suite(call->config, &t.suite, error);
    t.count = mv_suite_level_count(&t.suite);
    if (mv_config_level_count(call->config, "levels") > 0)
        mv_config_scoring_seeds(call->config, &t.listed, &t.count, error);
    const mv_status status = mv_learn(call->config, call->evaluator, t.results, error);
    if (status == MV_OK)
        (strcmp(option_text(call->config, "format"), "csv") == 0 ? print_csv : print_table)(&t);
    return status;
}

const command command_learn = {
    .name = "learn",
    .usage = "[--out FOLDER] [OPTIONS]",
    .summary = "the learning track: 10,000 plays of a level, and the score of the next",
    .spreads = true,
    .run = run,
};
