#include <stdlib.h>
#include <string.h>

#include "cli/command.h"
#include "cli/progress.h"
#include "cli/scores.h"

enum { MOST_AGENTS = 32 };
/* Seeds are played a slice at a time, so that memory stays small and progress shows. */
enum { SLICES = 50, LARGEST_SLICE = 4096, SEEDS_PER_THREAD = 4 };

typedef struct tally {
    double *scores; /* for each seed */
    int64_t endings[MV_ENDINGS], steps, nodes;
    struct {
        int64_t wins;
        double fitness;
    } levels[MV_MAX_LEVELS];
    mv_decision_times times;
} tally;

typedef struct evaluation {
    const invocation *call;
    bool as_csv, as_json, is_timed;
    mv_suite suite;
    const int32_t *seeds;
    int seed_count;
    mv_genome *genomes[MOST_AGENTS];
    tally tallies[MOST_AGENTS];
    double *scores; /* a row for each agent, and one for differences */
    mv_result *results;
    mv_outcome *by_level; /* of each agent on each text level; NULL on generated ones */
} evaluation;

static void record(evaluation *e, int agent, int seed_index, const mv_result *results)
{
    tally *t = &e->tallies[agent];
    if (e->by_level)
        e->by_level[agent * e->seed_count + seed_index] = results->outcome;
    for (int level = 0; level < mv_suite_level_count(&e->suite); level++) {
        const mv_outcome *o = &results[level].outcome;
        t->scores[seed_index] += results[level].fitness;
        t->steps += o->steps;
        t->nodes += results[level].behaviour.nodes;
        t->endings[o->ending]++;
        t->levels[level].wins += o->ending == MV_WON;
        t->levels[level].fitness += results[level].fitness;
        if (!e->as_csv)
            continue;
        print_episode_csv(&e->suite, level, e->seeds[seed_index], o);
        printf(",%d,%d,%d,%d,%d", o->coins, o->kills.total, o->kills.stomp, o->kills.fire,
               o->kills.shell);
        print_csv_name(e->call->operands[agent]);
        end_csv_row(e->call->config, e->seeds[seed_index]);
    }
}

static void show_progress(const evaluation *e, int agent, int seeds_done)
{
    const int64_t count = e->seed_count;
    progress_show(NULL, &(mv_progress){"seed", agent * count + seeds_done,
                                       e->call->operand_count * count, 0, ""});
}

static mv_status play_agent(evaluation *e, int agent, mv_error *error)
{
    mv_evaluator *evaluator = e->call->evaluator;
    const size_t levels = (size_t)mv_suite_level_count(&e->suite);
    const int least =
        SEEDS_PER_THREAD * mv_evaluator_ranks(evaluator) * mv_evaluator_threads(evaluator);
    int slice = e->seed_count / SLICES > least ? e->seed_count / SLICES : least;
    slice = slice < LARGEST_SLICE ? slice : LARGEST_SLICE;

    mv_status status = e->is_timed ? mv_evaluator_start_timing(evaluator, error) : MV_OK;
    for (int first = 0; status == MV_OK && first < e->seed_count; first += slice) {
        const int count = slice < e->seed_count - first ? slice : e->seed_count - first;
        status = mv_evaluator_genome_results(evaluator, e->call->config, e->genomes[agent],
                                             e->seeds + first, count, e->results, error);
        for (int i = 0; status == MV_OK && i < count; i++)
            record(e, agent, first + i, e->results + (size_t)i * levels);
        show_progress(e, agent, first + count);
    }
    if (status != MV_OK || !e->is_timed)
        return status;
    return mv_evaluator_end_timing(evaluator, &e->tallies[agent].times, error);
}

static void print_tally(const evaluation *e, int agent)
{
    const tally *t = &e->tallies[agent];
    const int levels = mv_suite_level_count(&e->suite);
    const double seeds = e->seed_count;
    printf("\n%s\n  mean      ", e->call->operands[agent]);
    print_mean(t->scores, e->seed_count);
    fputs("\n  endings  ", stdout);
    for (int ending = 0; ending < MV_ENDINGS; ending++)
        if (ending == MV_WON || t->endings[ending] > 0)
            printf("%s %s %.1f%%", ending ? "," : "", mv_ending_name(ending),
                   100 * (double)t->endings[ending] / (seeds * levels));

    const mv_decision_times *times = &t->times;
    if (times->decisions > 0)
        printf("\n  decision  least %.2f us, mean %.2f us, median %.2f us, most %.2f us; %lld of "
               "%lld over %d ms",
               times->least * 1e6, times->mean * 1e6, times->median * 1e6, times->most * 1e6,
               (long long)times->over_limit, (long long)times->decisions, MV_DECISION_LIMIT_MS);

    if (t->nodes > 0)
        printf("\n  search    %.1f nodes a step", (double)t->nodes / (double)t->steps);
    puts(e->by_level ? "" : "\n  difficulty  type           won   fitness");
    for (int level = 0; !e->by_level && level < levels; level++)
        printf("  %10d  %-11s %5.1f%% %9.1f\n", mv_suite_difficulty(&e->suite, level),
               mv_level_type_name(mv_suite_type(&e->suite, level)),
               100 * (double)t->levels[level].wins / seeds, t->levels[level].fitness / seeds);
}

/* Seed by seed. They hold until the next call. */
static const double *differences_of(const evaluation *e, int a, int b)
{
    double *differences = e->scores + (size_t)e->call->operand_count * (size_t)e->seed_count;
    for (int i = 0; i < e->seed_count; i++)
        differences[i] = e->tallies[a].scores[i] - e->tallies[b].scores[i];
    return differences;
}

static void print_tally_as_json(const evaluation *e, int agent)
{
    const tally *t = &e->tallies[agent];
    fputs(agent ? ", {" : "{", stdout);
    print_json_text(0, "agent", e->call->operands[agent]);
    print_json_mean(t->scores, e->seed_count);
    printf(", \"steps\": %lld, \"nodes\": %lld, \"endings\": {", (long long)t->steps,
           (long long)t->nodes);
    for (int ending = 0; ending < MV_ENDINGS; ending++)
        printf("%s\"%s\": %lld", ending ? ", " : "", mv_ending_name(ending),
               (long long)t->endings[ending]);
    putchar('}');
    if (t->times.decisions > 0) {
        printf(", \"decision_seconds\": {\"over_limit\": %lld", (long long)t->times.over_limit);
        print_json_number("least", t->times.least);
        print_json_number("mean", t->times.mean);
        print_json_number("median", t->times.median);
        print_json_number("most", t->times.most);
        putchar('}');
    }
    putchar('}');
}

static void print_json(const evaluation *e)
{
    const int agents = e->call->operand_count;
    printf("{\"level_seeds\": %d, \"episodes\": %lld, \"agents\": [", e->seed_count,
           (long long)e->seed_count * mv_suite_level_count(&e->suite));
    for (int agent = 0; agent < agents; agent++)
        print_tally_as_json(e, agent);
    fputs("], \"differences\": [", stdout);
    for (int a = 0; a < agents; a++) {
        for (int b = a + 1; b < agents; b++) {
            fputs(b > 1 ? ", {" : "{", stdout);
            print_json_text(0, "a", e->call->operands[a]);
            print_json_text(1, "b", e->call->operands[b]);
            print_json_mean(differences_of(e, a, b), e->seed_count);
            putchar('}');
        }
    }
    puts("]}");
}

static void print_report(const evaluation *e)
{
    const int agents = e->call->operand_count;
    if (e->by_level) {
        printf("text levels: %d; edition %d, time limit %d; intervals are over the levels\n\n",
               e->seed_count, e->suite.edition, e->suite.time_limit);
        mv_levels_print_table(e->call->config, e->call->operands, agents, e->by_level, stdout,
                              NULL);
    } else {
        printf("level seeds: %d; levels: %d, edition %d, length %d, time limit %d\n", e->seed_count,
               mv_suite_level_count(&e->suite), e->suite.edition, e->suite.length,
               e->suite.time_limit);
    }
    for (int agent = 0; agent < agents; agent++)
        print_tally(e, agent);

    if (agents > 1)
        printf("\nPaired differences, %s:\n", e->by_level ? "level by level" : "seed by seed");
    for (int a = 0; a < agents; a++) {
        for (int b = a + 1; b < agents; b++) {
            printf("  %s - %s: ", e->call->operands[a], e->call->operands[b]);
            print_mean(differences_of(e, a, b), e->seed_count);
            putchar('\n');
        }
    }
}

static void say_if_trained_on(const evaluation *e)
{
    const char *levels = option_text(e->call->config, "levels");
    mv_run_summary run;
    if (e->seeds[0] < MV_FIRST_VALIDATION_SEED && mv_run_summarise(levels, &run, NULL) == MV_OK)
        fprintf(e->as_csv || e->as_json ? stderr : stdout,
                "These are the training levels of %s, so they flatter its agents.\n", levels);
}

static mv_status evaluate(evaluation *e, mv_error *error)
{
    const int agents = e->call->operand_count;
    mv_config_suite(e->call->config, &e->suite, error);
    mv_config_scoring_seeds(e->call->config, &e->seeds, &e->seed_count, error);
    e->scores = calloc((size_t)(agents + 1) * (size_t)e->seed_count, sizeof *e->scores);
    e->results =
        calloc(LARGEST_SLICE * (size_t)mv_suite_level_count(&e->suite), sizeof *e->results);
    const bool is_listed = mv_config_level_count(e->call->config, "levels") > 0;
    if (is_listed)
        e->by_level = calloc((size_t)agents * (size_t)e->seed_count, sizeof *e->by_level);
    if (!e->scores || !e->results || (is_listed && !e->by_level)) {
        *error = (mv_error){"out of memory"};
        return MV_FAILED;
    }

    if (is_listed)
        say_if_trained_on(e);
    if (e->as_csv)
        printf(EPISODE_COLUMNS ",coins,kills,stomp_kills,fire_kills,shell_kills,agent%s\n",
               is_listed ? ",level" : "");
    show_progress(e, 0, 0);
    mv_status status = MV_OK;
    for (int agent = 0; status == MV_OK && agent < agents; agent++) {
        e->tallies[agent].scores = e->scores + (size_t)agent * (size_t)e->seed_count;
        status = play_agent(e, agent, error);
    }
    if (status == MV_OK && !e->as_csv)
        (e->as_json ? print_json : print_report)(e);
    return status;
}

static mv_status run(const invocation *call, mv_error *error)
{
    evaluation e = {call, .as_csv = strcmp(option_text(call->config, "format"), "csv") == 0,
                    .as_json = strcmp(option_text(call->config, "format"), "json") == 0,
                    .is_timed = strcmp(option_text(call->config, "timing"), "on") == 0};
    if (e.as_csv && e.is_timed) {
        *error = (mv_error){"--format csv has no columns for --timing"};
        return MV_BAD_INPUT;
    }
    mv_status status =
        mv_genomes_load(call->operands, call->operand_count, call->config, e.genomes, error);
    if (status == MV_OK)
        status = evaluate(&e, error);
    for (int agent = 0; agent < call->operand_count; agent++)
        mv_genome_free(e.genomes[agent]);
    free(e.scores);
    free(e.results);
    free(e.by_level);
    return status;
}

const command command_evaluate = {
    .name = "evaluate",
    .usage = "AGENT... [OPTIONS]",
    .summary = "score agents on the suite, and compare them on the same seeds",
    .least_operands = 1,
    .most_operands = MOST_AGENTS,
    .spreads = true,
    .run = run,
};
