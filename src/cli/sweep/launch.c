#include "cli/sweep/launch.h"

#include <stdlib.h>
#include <unistd.h>

#include "cli/progress.h"
#include "cli/run.h"
#include "store/disk.h"

typedef struct launch {
    const sweep *sweep;
    const arguments *arguments;
    sweep_run *queue;
    int count, ended, done, done_before, claimed, failed, stopped;
    progress bar;
} launch;

/* A job's text is a row of strings: the command line, the folder of kept agents, and then each
 * option's value, empty if it is left out. */
static char *describe(void *self, int job, size_t *size)
{
    const launch *l = self;
    const sweep_run *run = &l->queue[job];
    char path[PATH_MAX], kept[PATH_MAX], seed[24], *text = NULL;
    sweep_path(l->sweep, run->file, "", path);
    sweep_path(l->sweep, SWEEP_KEPT_AGENTS, "", kept);
    snprintf(seed, sizeof seed, "%lld", (long long)sweep_repeat_seed(l->sweep, run->repeat));
    option_values values = sweep_cell_options(l->sweep, run->cell);
    values.of[OPT_SEED].text = seed;
    values.of[OPT_OUT].text = path;
    values.of[OPT_RESUME].text = "on";
    values.of[OPT_PROGRESS].text = "none";
    values.of[OPT_SHORTCUTS] = l->arguments->values.of[OPT_SHORTCUTS];

    FILE *file = open_memstream(&text, size);
    if (!file)
        return NULL;
    fprintf(file, "%s%c%s%c", l->arguments->command_line, '\0', kept, '\0');
    for (int id = 0; id < OPTION_COUNT; id++)
        fprintf(file, "%s%c", values.of[id].text ? values.of[id].text : "", '\0');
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

void launch_work(const char *text, const mv_cluster *team, const mv_evaluator *evaluator,
                 mv_job_result *result)
{
    run_context context = {team, evaluator, next_string(&text), NULL};
    context.kept_agents = next_string(&text);
    option_values values = {0};
    for (int id = 0; id < OPTION_COUNT; id++)
        values.of[id].text = next_string(&text);

    char note[PATH_MAX];
    snprintf(note, sizeof note, "%s%s", values.of[OPT_OUT].text, SWEEP_FAILED);
    unlink(note);
    run_remark remark;
    result->status = run_in_context(&values, &context, &remark, &result->error);
    result->remark = remark;
    if (result->status == MV_OK || result->status == MV_STOPPED || remark == RUN_IS_CLAIMED)
        return;
    char line[sizeof result->error.message + 1];
    mv_error ignored; /* the leader reports the failure in any case */
    mv_disk_replace(note, line, (size_t)sprintf(line, "%s\n", result->error.message), &ignored);
}

static void record(void *self, int job, const mv_job_result *result)
{
    launch *l = self;
    if (result->status == MV_STOPPED) {
        l->stopped++;
        return;
    }
    if (result->remark == RUN_IS_CLAIMED) {
        l->claimed++;
    } else if (result->status == MV_OK) {
        l->done++;
        l->done_before += result->remark == RUN_WAS_FINISHED;
    } else {
        l->failed++;
        progress_end(&l->bar);
        fprintf(stderr, "marevo: %s failed: %s\n", l->queue[job].file, result->error.message);
    }
    /* Runs that took no time say nothing of the time that is left. */
    l->bar.first += result->remark != RUN_WORKED_ON;
    progress_update(&l->bar, ++l->ended, "");
}

/* So that a sweep that is cut short has about as many repeats of each cell. */
static int by_repeat(const void *first, const void *second)
{
    const sweep_run *a = first, *b = second;
    return a->repeat != b->repeat ? a->repeat - b->repeat : a->cell - b->cell;
}

mv_status launch_runs(const sweep *s, const arguments *a, progress_style style, mv_cluster *cluster,
                      mv_error *error)
{
    launch l = {s, a, .queue = calloc((size_t)s->run_count, sizeof *l.queue)};
    if (!l.queue)
        return MV_NO_MEMORY(error);
    for (int i = 0; i < s->run_count; i++)
        if (s->runs[i].wanted)
            l.queue[l.count++] = s->runs[i];
    qsort(l.queue, (size_t)l.count, sizeof *l.queue, by_repeat);
    l.bar = progress_begin(style, "run", 0, l.count);
    const mv_status status =
        mv_crew_lead(cluster, &(mv_jobs){l.count, describe, record, &l}, launch_work, error);
    progress_end(&l.bar);
    free(l.queue);

    if (status == MV_STOPPED || l.stopped > 0) {
        mv_error_set(error, "stopped with %d of %d runs done in %s; the same command goes on",
                     l.done, l.count, s->folder);
        return MV_STOPPED;
    }
    MV_TRY(status);
    printf("%d of %d runs are done", l.done, l.count);
    if (l.done_before > 0)
        printf(", %d of them from before", l.done_before);
    if (l.claimed > 0)
        printf("; another process is writing %d", l.claimed);
    puts(".");
    if (l.failed > 0)
        return MV_FAIL(error, "%d of %d runs failed; the same command tries them again", l.failed,
                       l.count);
    return MV_OK;
}
