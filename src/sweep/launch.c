#include "sweep/launch.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/disk.h"
#include "run/run.h"
#include "sweep/levels.h"
#include "sweep/vocabularies.h"

typedef struct launch {
    const mv_sweep *sweep;
    const mv_sweep_context *context;
    mv_sweep_run *queue;
    int count, ended, done, done_before, locked, failed, stopped;
} launch;

/* A job's text is a row of strings: the command line, the folder of kept agents, and then each
 * option's value, empty if it is left out. */
static char *describe(void *self, int job, size_t *size)
{
    const launch *l = self;
    const mv_sweep_run *run = &l->queue[job];
    char path[PATH_MAX], kept[PATH_MAX], seed[24], *text = NULL;
    mv_sweep_path(l->sweep, run->file, "", path);
    mv_sweep_path(l->sweep, SWEEP_KEPT_AGENTS, "", kept);
    snprintf(seed, sizeof seed, "%lld", (long long)mv_sweep_repeat_seed(l->sweep, run->repeat));
    mv_option_values values = mv_sweep_cell_options(l->sweep, run->cell);
    values.of[OPT_SEED].text = seed;
    values.of[OPT_OUT].text = path;
    values.of[OPT_RESUME].text = "on";

    values.of[OPT_SHORTCUTS] = l->context->config->values.of[OPT_SHORTCUTS];

    char levels[PATH_MAX];
    mv_sweep_recall_levels(l->sweep, &values, levels);
    char *vocabulary;
    FILE *file = mv_sweep_recall_vocabulary(l->sweep, &values, &vocabulary, NULL) == MV_OK
                     ? open_memstream(&text, size)
                     : NULL;
    if (!file) {
        free(vocabulary);
        return NULL;
    }
    const char *command_line = l->context->config->command_line;
    fprintf(file, "%s%c%s%c", command_line ? command_line : "mv_sweep_finish", '\0', kept, '\0');
    for (int id = 0; id < OPTION_COUNT; id++)
        fprintf(file, "%s%c", values.of[id].text ? values.of[id].text : "", '\0');
    free(vocabulary);
    if (fclose(file) == 0)
        return text;
    free(text);
    return NULL;
}

static const char *next_string(const char **rest)
{
    const char *string = *rest;
    *rest += strlen(string) + 1;
    return *string ? string : NULL;
}

void mv_sweep_work(const char *text, mv_evaluator *evaluator, mv_job_result *result)
{
    mv_run_context context = {evaluator, next_string(&text), NULL, .takes_longer_runs = true};
    context.kept_agents = next_string(&text);
    mv_option_values values = {.are_settled = true};
    for (int id = 0; id < OPTION_COUNT; id++)
        values.of[id].text = next_string(&text);

    char note[PATH_MAX];
    snprintf(note, sizeof note, "%s%s", values.of[OPT_OUT].text, SWEEP_FAILED);
    unlink(note);
    mv_run_remark remark;
    result->status = mv_run_to_end(&values, &context, &remark, &result->error);
    result->remark = remark;
    if (result->status == MV_OK || result->status == MV_STOPPED || remark == RUN_IS_LOCKED)
        return;
    char line[sizeof result->error.message + 1];
    mv_error ignored; /* the leader reports the failure in any case */
    mv_disk_replace(note, line, (size_t)sprintf(line, "%s\n", result->error.message), &ignored);
}

static void report_progress(const launch *l)
{
    /* Runs that took no time say nothing of the time that is left. */
    mv_tell_progress(&l->context->config->listeners,
                     (mv_progress){"run", l->ended, l->count, l->done_before + l->locked});
}

static void record(void *self, int job, const mv_job_result *result)
{
    launch *l = self;
    const mv_sweep_listener *listener = &l->context->listener;
    if (listener->advanced && result->remark == RUN_WORKED_ON &&
        (result->status == MV_OK || result->status == MV_STOPPED))
        listener->advanced(listener->context);
    if (result->status == MV_STOPPED) {
        l->stopped++;
        return;
    }
    if (result->remark == RUN_IS_LOCKED) {
        l->locked++;
    } else if (result->status == MV_OK) {
        l->done++;
        l->done_before += result->remark == RUN_WAS_FINISHED;
    } else {
        l->failed++;
        mv_error failure = result->error;
        mv_error_prefix(&failure, "%s failed", l->queue[job].file);
        if (listener->failed)
            listener->failed(listener->context, failure.message);
    }
    l->ended++;
    report_progress(l);
}

/* So that a sweep that is cut short has about as many repeats of each cell. */
static int by_repeat(const void *first, const void *second)
{
    const mv_sweep_run *a = first, *b = second;
    return a->repeat != b->repeat ? a->repeat - b->repeat : a->cell - b->cell;
}

mv_status mv_sweep_launch(const mv_sweep *s, const mv_sweep_context *context, mv_error *error)
{
    launch l = {s, context, .queue = calloc((size_t)s->run_count, sizeof *l.queue)};
    if (!l.queue)
        return MV_NO_MEMORY(error);
    for (int i = 0; i < s->run_count; i++)
        if (s->runs[i].wanted)
            l.queue[l.count++] = s->runs[i];
    qsort(l.queue, (size_t)l.count, sizeof *l.queue, by_repeat);
    report_progress(&l);
    const mv_status status =
        mv_jobs_run(context->evaluator, &(mv_jobs){l.count, describe, record, &l}, error);
    free(l.queue);

    if (status == MV_STOPPED || l.stopped > 0) {
        mv_error_set(error, "stopped with %d of %d runs done in %s; the same command goes on",
                     l.done, l.count, s->folder);
        return MV_STOPPED;
    }
    MV_TRY(status);
    FILE *file = context->file;
    fprintf(file, "%d of %d runs are done", l.done, l.count);
    if (l.done_before > 0)
        fprintf(file, ", %d of them from before", l.done_before);
    if (l.locked > 0)
        fprintf(file, "; another process is writing %d", l.locked);
    fputs(".\n", file);
    if (l.failed > 0)
        return MV_FAIL(error, "%d of %d runs failed; the same command tries them again", l.failed,
                       l.count);
    return MV_OK;
}
