#include <stdlib.h>

#include "cli/agents.h"
#include "cli/command.h"
#include "cli/progress.h"
#include "cli/run_summary.h"
#include "cli/seeds.h"
#include "evolve/suite.h"

/* Seeds are played a slice at a time, so that memory stays small and progress shows. */
enum { SLICES = 50, LARGEST_SLICE = 4096, SEEDS_PER_RANK = 4 };

typedef struct tally {
    double *scores; /* for each seed */
    int64_t endings[MV_ENDINGS];
    struct {
        int64_t wins;
        double fitness;
    } levels[MV_MAX_LEVELS];
    mv_timing timing;
} tally;

typedef struct evaluation {
    const char *const *names;
    cast cast;
    const mv_suite *suite;
    const mv_seed_list *seeds;
    tally *tallies; /* for each agent */
    mv_outcome *outcomes;
} evaluation;

static void print_csv_name(const char *name)
{
    putchar('"');
    /* Still the same path, but no formula to a spreadsheet. */
    if (strchr("=+-@", name[0]))
        fputs("./", stdout);
    for (; *name; name++) {
        if (*name == '"')
            putchar('"');
        putchar(*name);
    }
    puts("\"");
}

static void record(evaluation *e, int agent, int seed_index, const mv_outcome *outcomes)
{
    tally *t = &e->tallies[agent];
    t->scores[seed_index] = mv_suite_fitness(e->suite, outcomes);
    for (int level = 0; level < mv_suite_level_count(e->suite); level++) {
        const mv_outcome *o = &outcomes[level];
        const double fitness = mv_outcome_fitness(o, &e->suite->weights);
        t->endings[o->ending]++;
        t->levels[level].wins += o->ending == MV_WON;
        t->levels[level].fitness += fitness;
        if (!e->cast.settings.for_machines)
            continue;
        const mv_level_spec spec =
            mv_suite_episode(e->suite, level, e->seeds->seeds[seed_index]).level;
        printf("%d,%d,%d,%d,%.9g,%d,%d,%d,%.17g,%s,%d,%d,%d,%d,%d,", spec.seed, spec.difficulty,
               spec.type, o->ending == MV_WON, o->distance, o->mode, o->time_left, o->steps,
               fitness, mv_ending_name(o->ending), o->coins, o->kills.total, o->kills.stomp,
               o->kills.fire, o->kills.shell);
        print_csv_name(e->names[agent]);
    }
}

static mv_status play_agent(evaluation *e, int agent, mv_cluster *cluster, progress *bar,
                            mv_error *error)
{
    const int count = e->seeds->count;
    const int slice =
        mv_min(LARGEST_SLICE, mv_max(count / SLICES, SEEDS_PER_RANK * mv_cluster_size(cluster)));
    const size_t levels = (size_t)mv_suite_level_count(e->suite);
    const mv_evaluator evaluator = mv_cluster_evaluator(cluster);
    mv_effort effort = {.timing = e->cast.settings.for_machines ? NULL : &e->tallies[agent].timing};
    for (int first = 0; first < count; first += slice) {
        const mv_batch batch = {cast_task(&e->cast, agent), mv_min(slice, count - first), 1,
                                e->seeds->seeds + first, e->cast.genomes[agent].genes};
        MV_TRY(evaluator.play(evaluator.self, &batch, e->outcomes, &effort, error));
        for (int i = 0; i < batch.seed_count; i++)
            record(e, agent, first + i, e->outcomes + (size_t)i * levels);
        progress_update(bar, (int64_t)agent * count + first + batch.seed_count, "");
    }
    return MV_OK;
}

static void print_tally(const evaluation *e, int agent)
{
    const tally *t = &e->tallies[agent];
    const int levels = mv_suite_level_count(e->suite);
    const double seeds = e->seeds->count;
    printf("\n%s\n  mean      ", e->names[agent]);
    print_estimate(mv_estimate_mean(t->scores, e->seeds->count), stdout);
    fputs("\n  endings  ", stdout);
    for (int ending = 0; ending < MV_ENDINGS; ending++)
        if (ending == MV_WON || t->endings[ending] > 0)
            printf("%s %s %.1f%%", ending ? "," : "", mv_ending_name(ending),
                   100 * (double)t->endings[ending] / (seeds * levels));

    const mv_timing *timing = &t->timing;
    if (timing->decisions > 0)
        printf("\n  decision  least %.2f us, mean %.2f us, median %.2f us, most %.2f us; %lld of "
               "%lld over %d ms",
               (double)timing->least / 1e3, (double)timing->total / (double)timing->decisions / 1e3,
               mv_timing_median(timing) / 1e3, (double)timing->most / 1e3,
               (long long)timing->over_limit, (long long)timing->decisions, MV_DECISION_LIMIT_MS);

    puts("\n  difficulty  type           won   fitness");
    for (int level = 0; level < levels; level++) {
        const mv_level_spec spec = mv_suite_episode(e->suite, level, 0).level;
        printf("  %10d  %-11s %5.1f%% %9.1f\n", spec.difficulty,
               option_value_name(&options[OPT_TYPE], (int)spec.type),
               100 * (double)t->levels[level].wins / seeds, t->levels[level].fitness / seeds);
    }
}

static mv_status print_report(const evaluation *e, mv_error *error)
{
    const int count = e->seeds->count;
    double *differences = calloc((size_t)count, sizeof *differences);
    if (!differences)
        return MV_NO_MEMORY(error);
    printf("level seeds: %d; levels: %d, edition %d, length %d, time limit %d\n", count,
           mv_suite_level_count(e->suite), e->suite->edition, e->suite->length,
           e->suite->time_limit);
    for (int agent = 0; agent < e->cast.count; agent++)
        print_tally(e, agent);

    if (e->cast.count > 1)
        puts("\nPaired differences, seed by seed:");
    for (int a = 0; a < e->cast.count; a++) {
        for (int b = a + 1; b < e->cast.count; b++) {
            for (int i = 0; i < count; i++)
                differences[i] = e->tallies[a].scores[i] - e->tallies[b].scores[i];
            printf("  %s - %s: ", e->names[a], e->names[b]);
            print_estimate(mv_estimate_mean(differences, count), stdout);
            putchar('\n');
        }
    }
    free(differences);
    return MV_OK;
}

static mv_status evaluate(evaluation *e, const arguments *a, mv_cluster *cluster, mv_error *error)
{
    settings *s = &e->cast.settings;
    MV_TRY(cast_load(a->operands, a->operand_count, &a->values, &e->cast, error));
    MV_TRY(seeds_for_scoring(&s->experiment.level_seeds, error));
    e->suite = &s->experiment.task.suite;
    e->seeds = &s->experiment.level_seeds;
    e->tallies = calloc(MOST_AGENTS, sizeof *e->tallies);
    e->outcomes =
        calloc(LARGEST_SLICE * (size_t)mv_suite_level_count(e->suite), sizeof *e->outcomes);
    if (!e->tallies || !e->outcomes)
        return MV_NO_MEMORY(error);
    for (int agent = 0; agent < e->cast.count; agent++)
        if (!(e->tallies[agent].scores = calloc((size_t)e->seeds->count, sizeof(double))))
            return MV_NO_MEMORY(error);

    if (s->for_machines)
        puts("level_seed,difficulty,type,won,distance,mode,time_left,steps,fitness,ending,coins,"
             "kills,stomp_kills,fire_kills,shell_kills,agent");
    progress bar = progress_begin(s->progress, "seed", 0, (int64_t)e->cast.count * e->seeds->count);
    mv_status status = MV_OK;
    for (int agent = 0; status == MV_OK && agent < e->cast.count; agent++)
        status = play_agent(e, agent, cluster, &bar, error);
    progress_end(&bar);
    return status != MV_OK || s->for_machines ? status : print_report(e, error);
}

static mv_status run(const arguments *a, mv_cluster *cluster, mv_error *error)
{
    evaluation e = {.names = a->operands};
    const mv_status status = evaluate(&e, a, cluster, error);
    for (int agent = 0; e.tallies && agent < e.cast.count; agent++)
        free(e.tallies[agent].scores);
    free(e.tallies);
    free(e.outcomes);
    cast_free(&e.cast);
    return status;
}

const command command_evaluate = {
    .name = "evaluate",
    .usage = "AGENT... [OPTIONS]",
    .summary = "score agents on the suite, and compare them on the same seeds",
    .bit = FOR_EVALUATE,
    .least_operands = 1,
    .most_operands = MOST_AGENTS,
    .spreads = true,
    .run = run,
};
