#include "cli/sweep/forecast.h"

#include <math.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/clock.h"
#include "base/util.h"
#include "cli/progress.h"
#include "cli/sweep/report.h"
#include "evolve/score.h"

enum { MOST_PROBES = 8, PROBE_MU = 2, PROBE_LAMBDA = 8 };
static const double seconds_of_a_probe = 0.25;

double forecast_bytes(const sweep *s)
{
    double bytes = 0;
    for (const sweep_run *run = s->runs; run < s->runs + s->run_count; run++) {
        if (!run->wanted)
            continue;
        char path[PATH_MAX];
        sweep_path(s, run->file, "", path);
        struct stat file;
        /* The planned size is not exact, so a file that is nearly that large is taken as whole. */
        const double planned = s->cells[run->cell].bytes;
        const double present = stat(path, &file) == 0 ? (double)file.st_size : 0;
        bytes += present > 0.8 * planned ? 0 : planned - present;
    }
    return bytes;
}

typedef struct probe {
    mv_task task;
    double seconds; /* for one genome on one seed */
} probe;

typedef struct forecaster {
    mv_evaluator evaluator;
    int probe_count;
    probe *probes;
} forecaster;

/* Evolves a small population for a moment, and times the second half: genomes that get further
 * cost more than random ones. */
static mv_status measure(const forecaster *f, const mv_experiment *experiment, double *seconds,
                         mv_error *error)
{
    mv_experiment small = *experiment;
    small.strategy = &mv_strategies[0];
    small.mu = PROBE_MU;
    small.lambda = PROBE_LAMBDA;
    small.seeds_per_generation = 1;
    /* One fixed level, so that there is no validation. */
    small.level_seeds = (mv_seed_list){1, (int32_t[]){1}};
    mv_evolution evolution;
    mv_status status = mv_evolution_init(&evolution, &small, error);
    const double start = mv_clock_seconds();
    double timed = 0, elapsed = 0;
    int generations = 0;
    while (status == MV_OK && elapsed < seconds_of_a_probe) {
        status = mv_evolution_advance(&evolution, &f->evaluator, error);
        elapsed = mv_clock_seconds() - start;
        if (elapsed >= seconds_of_a_probe / 2) {
            timed += evolution.latest.seconds;
            generations++;
        }
    }
    *seconds = timed / mv_max(generations, 1) / mv_experiment_census(&small).individuals;
    mv_evolution_free(&evolution);
    return status;
}

static double extent_of(const mv_task *task)
{
    return (double)mv_suite_level_count(&task->suite) * task->suite.length;
}

/* Each genome is measured, and so are the first few suites. Others are scaled by their levels. */
static mv_status seconds_per_suite(forecaster *f, const mv_experiment *x, double *seconds,
                                   mv_error *error)
{
    const probe *nearest = NULL;
    for (const probe *p = f->probes; p < f->probes + f->probe_count; p++)
        if (p->task.kind == x->task.kind && (extent_of(&p->task) == extent_of(&x->task) ||
                                             (!nearest && f->probe_count >= MOST_PROBES)))
            nearest = p;
    if (!nearest) {
        probe *fresh = &f->probes[f->probe_count++];
        fresh->task = x->task;
        MV_TRY(measure(f, x, &fresh->seconds, error));
        nearest = fresh;
    }
    *seconds = nearest->seconds * extent_of(&x->task) / extent_of(&nearest->task);
    return MV_OK;
}

static mv_status seconds_left(forecaster *f, const sweep *s, const sweep_run *run, int done,
                              double *seconds, mv_error *error)
{
    const option_values values = sweep_cell_options(s, run->cell);
    settings resolved;
    mv_status status = settings_resolve_experiment(&values, &resolved, error);
    const mv_experiment *x = &resolved.experiment;
    if (status == MV_OK)
        status = seconds_per_suite(f, x, seconds, error);
    if (status == MV_OK) {
        const double validation = (double)MV_VALIDATION_SEEDS / MV_VALIDATION_INTERVAL;
        const double each = mv_experiment_census(x).individuals * x->seeds_per_generation;
        *seconds *= mv_max(resolved.generations - done, 0) * (each + validation) + MV_TEST_SEEDS;
    }
    settings_free(&resolved);
    return status;
}

static mv_status print_runs(forecaster *f, const sweep *s, int ranks, FILE *file, mv_error *error)
{
    int wanted = 0, missing = 0;
    double total = 0;
    fprintf(file, "%-8s %15s %10s %9s  %s\n", "state", "seed", "seconds", "MB", "file");
    for (const sweep_run *run = s->runs; run < s->runs + s->run_count; run++) {
        if (!run->wanted)
            continue;
        const run_standing standing = report_run(s, run);
        double seconds = 0;
        if (standing.state != RUN_DONE)
            MV_TRY(seconds_left(f, s, run, standing.generations_done, &seconds, error));
        fprintf(file, "%-8s %15lld %10.1f %9.1f  %s\n", run_state_names[standing.state],
                (long long)sweep_repeat_seed(s, run->repeat), seconds,
                s->cells[run->cell].bytes / 1e6, run->file);
        wanted++;
        missing += standing.state != RUN_DONE;
        total += seconds;
    }
    fprintf(file, "\nruns         %d, of which %d to do\ntime         roughly ", wanted, missing);
    print_duration(ceil(total), file);
    fputs(" on one rank of this machine", file);
    if (ranks > 1) {
        fputs(", or ", file);
        print_duration(ceil(total / ranks), file);
        fprintf(file, " on %d", ranks);
    }
    fprintf(file, "\ndisk         %.1f MB more\n", forecast_bytes(s) / 1e6);
    return MV_OK;
}

mv_status forecast_print(const sweep *s, const mv_cluster *cluster, FILE *file, mv_error *error)
{
    int kinds = 0;
    while (mv_agent_kinds[kinds])
        kinds++;
    mv_cluster *alone;
    MV_TRY(mv_cluster_alone(cluster, &alone, error));
    forecaster f = {mv_cluster_evaluator(alone), 0,
                    calloc((size_t)MOST_PROBES + (size_t)kinds, sizeof *f.probes)};
    const mv_status status =
        f.probes ? print_runs(&f, s, mv_cluster_size(cluster), file, error) : MV_NO_MEMORY(error);
    free(f.probes);
    mv_cluster_close(alone);
    return status;
}
