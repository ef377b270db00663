#include "sweep/cost.h"

#include <math.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/clock.h"
#include "base/print.h"
#include "base/util.h"
#include "config/levels.h"
#include "genome/registry.h"
#include "marevo/statistics.h"
#include "run/training.h"
#include "sweep/levels.h"
#include "sweep/report.h"
#include "sweep/vocabularies.h"

enum { MOST_PROBES = 8, PROBE_MU = 2, PROBE_LAMBDA = 8 };
enum { STEPS_OF_AN_EDIT = 1400 }; /* that a race plays for each of --lambda, roughly */
static const double seconds_of_a_probe = 0.25;

double mv_sweep_bytes(const mv_sweep *s)
{
    double bytes = 0;
    for (const mv_sweep_run *run = s->runs; run < s->runs + s->run_count; run++) {
        if (!run->wanted)
            continue;
        char path[PATH_MAX];
        mv_sweep_path(s, run->file, "", path);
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
    double steps;   /* in that time */
} probe;

typedef struct estimator {
    mv_evaluator *evaluator; /* of one thread */
    int probe_count;
    probe *probes;
    mv_hash_index list_of; /* by the options that name levels, so that each list is read once */
    int list_count;
    const mv_level_list **lists;
} estimator;

/* Evolves a small population for a moment, and times the second half: genomes that get further
 * cost more than random ones. */
static mv_status measure(const estimator *f, const mv_experiment *experiment, probe *p,
                         mv_error *error)
{
    mv_experiment small = {experiment->task,
                           experiment->variation,
                           &mv_strategies[0],
                           .seed = experiment->seed,
                           .initial_count = mv_min(experiment->initial_count, PROBE_MU),
                           .initial_genomes = experiment->initial_genomes};
    small.mu = PROBE_MU;
    small.lambda = PROBE_LAMBDA;
    small.seeds_per_generation = 1;
    /* One fixed level, so that there is no validation. */
    small.level_seeds = (mv_seed_list){1, (int32_t[]){!experiment->task.levels}};
    mv_training training;
    mv_status status = mv_training_init(&training, &small, f->evaluator, error);
    const double start = mv_clock_seconds();
    double timed = 0, steps = 0, elapsed = 0;
    int generations = 0;
    while (status == MV_OK && elapsed < seconds_of_a_probe) {
        status = mv_training_advance(&training, error);
        elapsed = mv_clock_seconds() - start;
        if (elapsed >= seconds_of_a_probe / 2) {
            timed += training.evolution.latest.seconds;
            steps += (double)training.evolution.latest.steps;
            generations++;
        }
    }
    const int suites = mv_max(generations, 1) * mv_experiment_sizes(&small).individuals;
    p->seconds = timed / suites;
    p->steps = fmax(steps / suites, 1);
    mv_training_free(&training);
    return status;
}

static double extent_of(const mv_task *task)
{
    return (double)mv_suite_level_count(&task->suite) * task->suite.length;
}

/* Each genome is measured, and so are the first few suites. Others are scaled by their levels. */
static mv_status cost_of_suite(estimator *f, const mv_experiment *x, probe *cost, mv_error *error)
{
    const mv_encoding *family = mv_encoding_family(x->task.encoding->name);
    const probe *nearest = NULL;
    for (const probe *p = f->probes; p < f->probes + f->probe_count; p++)
        if (p->task.encoding == family && (extent_of(&p->task) == extent_of(&x->task) ||
                                           (!nearest && f->probe_count >= MOST_PROBES)))
            nearest = p;
    if (!nearest) {
        probe *fresh = &f->probes[f->probe_count++];
        fresh->task = x->task;
        fresh->task.encoding = family;
        MV_TRY(measure(f, x, fresh, error));
        nearest = fresh;
    }
    const double scale = extent_of(&x->task) / extent_of(&nearest->task);
    *cost = (probe){x->task, nearest->seconds * scale, nearest->steps * scale};
    return MV_OK;
}

static mv_status seconds_left(estimator *f, const mv_sweep *s, const mv_sweep_run *run, int done,
                              double *seconds, mv_error *error)
{
    char levels[PATH_MAX];
    mv_option_values values = mv_sweep_cell_options(s, run->cell);
    mv_sweep_recall_levels(s, &values, levels);
    int *list = mv_hash_index_at(&f->list_of, mv_levels_key(&values));
    if (!list)
        return MV_NO_MEMORY(error);
    values.levels = *list < 0 ? NULL : f->lists[*list];
    mv_settings resolved;
    mv_status status = mv_sweep_resolve(s, values, &resolved, error);
    const mv_experiment *x = &resolved.experiment;
    if (*list < 0)
        f->lists[ *list = f->list_count++] = mv_level_list_hold(x->task.levels);
    probe suite;
    if (status == MV_OK)
        status = cost_of_suite(f, x, &suite, error);
    if (status == MV_OK) {
        const double racing =
            (x->strategy->uses & MV_USES_RACING)
                ? (double)x->mu * x->islands * x->lambda * STEPS_OF_AN_EDIT / suite.steps
                : (double)mv_experiment_sizes(x).trials / mv_suite_level_count(&x->task.suite);
        const double each =
            mv_experiment_sizes(x).individuals * x->seeds_per_generation * x->downsample + racing;
        const double validations =
            x->validate_every ? (double)mv_experiment_evaluations(x) / (double)x->validate_every
                              : each * suite.steps / MV_VALIDATION_STEPS;
        const double generations =
            resolved.steps ? (double)resolved.steps / suite.steps / each : resolved.generations;
        *seconds = suite.seconds *
                   (fmax(generations - done, 0) *
                        (each + fmin(validations, 1) * mv_validation_count(x->task.levels)) +
                    mv_test_seeds(x->task.levels).count);
    }
    mv_settings_free(&resolved);
    return status;
}

static mv_status print_runs(estimator *f, const mv_sweep *s, int cores, FILE *file, mv_error *error)
{
    int wanted = 0, missing = 0;
    double total = 0;
    fprintf(file, "%-8s %15s %10s %9s  %s\n", "state", "seed", "seconds", "MB", "file");
    for (const mv_sweep_run *run = s->runs; run < s->runs + s->run_count; run++) {
        if (!run->wanted)
            continue;
        const mv_run_standing standing = mv_sweep_standing(s, run);
        double seconds = 0;
        if (standing.state != RUN_DONE)
            MV_TRY(seconds_left(f, s, run, standing.generations_done, &seconds, error));
        fprintf(file, "%-8s %15lld %10.1f %9.1f  %s\n", mv_run_state_names[standing.state],
                (long long)mv_sweep_repeat_seed(s, run->repeat), seconds,
                s->cells[run->cell].bytes / 1e6, run->file);
        wanted++;
        missing += standing.state != RUN_DONE;
        total += seconds;
    }
    fprintf(file, "\nruns         %d, of which %d to do\ntime         roughly ", wanted, missing);
    mv_print_duration(ceil(total), file);
    fputs(" on one rank of this machine", file);
    if (cores > 1) {
        fputs(", or ", file);
        mv_print_duration(ceil(total / cores), file);
        fprintf(file, " on %d", cores);
    }
    fprintf(file, "\ndisk         %.1f MB more\n", mv_sweep_bytes(s) / 1e6);
    return MV_OK;
}

mv_status mv_sweep_print_cost(const mv_sweep *s, const mv_evaluator *evaluator, FILE *file,
                              mv_error *error)
{
    int encodings = 1; /* for those of plug-ins */
    for (const mv_encoding *const *e = mv_encodings; *e; e++)
        encodings++;
    mv_evaluator *alone;
    MV_TRY(mv_evaluator_new(1, &alone, error));
    alone->stop = evaluator->stop;
    estimator f = {alone, 0, calloc((size_t)MOST_PROBES + (size_t)encodings, sizeof *f.probes),
                   .lists = calloc((size_t)s->cell_count, sizeof(mv_level_list *))};
    const mv_status status =
        f.probes && f.lists ? print_runs(&f, s, evaluator->ranks * evaluator->threads, file, error)
                            : MV_NO_MEMORY(error);
    for (int i = 0; i < f.list_count; i++)
        mv_level_list_release(f.lists[i]);
    free(f.lists);
    mv_hash_index_free(&f.list_of);
    free(f.probes);
    mv_evaluator_free(alone);
    return status;
}
