#include "marevo/monitor.h"

#include <math.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/lock.h"
#include "base/print.h"
#include "marevo/run.h"
#include "run/baseline.h"
#include "run/watch.h"
#include "sweep/folder.h"
#include "sweep/report.h"

enum { CURVE_WIDTH = 40, SMALL_CURVE_WIDTH = 16, MOST_LISTED_RUNS = 8, BASELINES = 2 };

typedef struct baseline {
    char agent[48];
    double score;
} baseline;

/* What a sweep's run came to. It is read once. */
typedef struct finished_run {
    bool is_known;
    int generations;
    double seconds, score;
} finished_run;

struct mv_monitor {
    char *path;
    mv_run_watch run;
    baseline baselines[BASELINES];
    uint64_t baseline_suite;
    int run_count;
    finished_run *finished;
    struct {
        int index;
        mv_run_watch run;
    } listed[MOST_LISTED_RUNS];
};

mv_status mv_monitor_new(const char *path, mv_monitor **monitor, mv_error *error)
{
    MV_REQUIRE(monitor);
    *monitor = NULL;
    MV_REQUIRE(path);
    mv_monitor *m = calloc(1, sizeof *m);
    if (m)
        m->path = strdup(path);
    if (!m || !m->path) {
        free(m);
        return MV_NO_MEMORY(error);
    }
    *monitor = m;
    return MV_OK;
}

void mv_monitor_free(mv_monitor *m)
{
    if (!m)
        return;
    mv_run_watch_clear(&m->run);
    for (int i = 0; i < MOST_LISTED_RUNS; i++)
        mv_run_watch_clear(&m->listed[i].run);
    free(m->finished);
    free(m->path);
    free(m);
}

static mv_status print_baseline(baseline *known, const char *agent, const char *run, double score,
                                FILE *file, mv_error *error)
{
    if (!mv_agent_is_built_in(agent))
        return MV_OK;
    if (strcmp(known->agent, agent) != 0) {
        MV_TRY(mv_score_baseline(run, agent, &known->score, NULL, error));
        snprintf(known->agent, sizeof known->agent, "%s", agent);
    }
    fprintf(file, "%-12s %.2f; the champion is %.2f %s\n", agent, known->score,
            fabs(score - known->score), score < known->score ? "behind" : "ahead");
    return MV_OK;
}

static void print_time_left(double seconds, FILE *file)
{
    if (isfinite(seconds) && seconds > 0) {
        fputs(", about ", file);
        mv_print_duration(seconds, file);
        fputs(" left", file);
    }
    fputc('\n', file);
}

static mv_status print_run(mv_monitor *m, FILE *file, mv_error *error)
{
    const mv_run_watch *run = &m->run;
    const double share = mv_run_watch_share(run);
    fprintf(file, "generations  %d, %.0f%% of the budget", run->done, floor(100 * share));
    print_time_left(share > 0 ? run->seconds * (1 - share) / share : NAN, file);
    if (run->done == 0)
        return MV_OK;
    fprintf(file, "%-12s %.2f, by the best of generation %d\ncurve        ",
            run->is_validated ? "validation" : "training", run->score, run->champion_generation);
    fprintf(file, " from %.0f\n", mv_run_watch_print_curve(run, CURVE_WIDTH, file));
    char hand_coded[sizeof m->baselines->agent];
    snprintf(hand_coded, sizeof hand_coded, "hand-%s", run->encoding);
    for (int i = 0; run->is_validated && i < BASELINES; i++)
        MV_TRY(print_baseline(&m->baselines[i], i ? "forward-jump" : hand_coded, m->path,
                              run->score, file, error));
    mv_run_watch_print_change(run, file);
    return MV_OK;
}

static mv_status look_at_run(mv_monitor *m, mv_monitor_state *state, FILE *file, mv_error *error)
{
    /* Asked first, so that a run that ends in between is not taken for one that was stopped. */
    state->has_writer = mv_lock_is_taken(m->path);
    const int done_before = m->run.done;
    MV_TRY(mv_run_watch_update(&m->run, m->path, error));
    if (m->run.done < done_before)
        memset(m->baselines, 0, sizeof m->baselines);
    state->has_ended = m->run.is_finished;
    state->generations = m->run.done;
    return file ? print_run(m, file, error) : MV_OK;
}

typedef struct survey {
    int counts[RUN_STATES];
    int best; /* of the runs that are done on the suite of the first of them; or -1 */
    double seconds;
} survey;

static mv_status note_finished(finished_run *run, const char *path, mv_error *error)
{
    mv_run_summary summary;
    MV_TRY(mv_run_summarise(path, &summary, error));
    *run = (finished_run){true, summary.generations_done, summary.seconds, summary.validation};
    return MV_OK;
}

static uint64_t suite_of(const mv_sweep *s, int run)
{
    return s->cells[s->runs[run].cell].suite;
}

static mv_status survey_sweep(mv_monitor *m, const mv_sweep *s, survey *found,
                              mv_monitor_state *state, mv_error *error)
{
    for (int i = 0; i < s->run_count; i++) {
        finished_run *run = &m->finished[i];
        mv_run_standing standing = {RUN_DONE, run->generations};
        if (!run->is_known)
            standing = mv_sweep_standing(s, &s->runs[i]);
        const int place = found->counts[standing.state]++;
        state->generations += standing.generations_done;
        if (standing.state == RUN_RUNNING && place < MOST_LISTED_RUNS) {
            if (m->listed[place].index != i)
                mv_run_watch_clear(&m->listed[place].run);
            m->listed[place].index = i;
        }
        if (standing.state != RUN_DONE)
            continue;
        char path[PATH_MAX];
        mv_sweep_path(s, s->runs[i].file, "", path);
        if (!run->is_known)
            MV_TRY(note_finished(run, path, error));
        found->seconds += run->seconds;
        if (found->best < 0 ? !isnan(run->score)
                            : suite_of(s, i) == suite_of(s, found->best) &&
                                  run->score > m->finished[found->best].score)
            found->best = i;
    }
    return MV_OK;
}

static mv_status print_sweep(mv_monitor *m, const mv_sweep *s, const survey *found, FILE *file,
                             mv_error *error)
{
    const int *counts = found->counts;
    const int listed = mv_min(counts[RUN_RUNNING], MOST_LISTED_RUNS);
    char path[PATH_MAX];
    double shares = 0;
    for (int i = 0; i < listed; i++) {
        mv_sweep_path(s, s->runs[m->listed[i].index].file, "", path);
        /* A run is locked a moment before its file is there. */
        if (mv_run_watch_update(&m->listed[i].run, path, NULL) == MV_OK)
            shares += mv_run_watch_share(&m->listed[i].run);
    }
    fprintf(file, "runs         %d in all", s->run_count);
    for (int i = 0; i < RUN_STATES; i++)
        if (counts[i] > 0)
            fprintf(file, ", %d %s", counts[i], mv_run_state_names[i]);
    const int left = s->run_count - counts[RUN_DONE] - counts[RUN_FAILED];
    print_time_left(listed && counts[RUN_DONE]
                        ? found->seconds / counts[RUN_DONE] *
                              ((double)left / counts[RUN_RUNNING] - shares / listed)
                        : NAN,
                    file);

    if (found->best >= 0) {
        const double score = m->finished[found->best].score;
        fprintf(file, "validation   %.2f, by %s\n", score, s->runs[found->best].file);
        if (m->baseline_suite != suite_of(s, found->best))
            m->baselines[0] = (baseline){0};
        m->baseline_suite = suite_of(s, found->best);
        mv_sweep_path(s, s->runs[found->best].file, "", path);
        MV_TRY(print_baseline(m->baselines, "forward-jump", path, score, file, error));
    }
    for (int i = 0; i < listed; i++) {
        const mv_run_watch *run = &m->listed[i].run;
        fprintf(file, "running %3.0f%% %s", floor(100 * mv_run_watch_share(run)),
                s->runs[m->listed[i].index].file);
        if (run->done > 0)
            fprintf(file, "  %s %.0f  ", run->is_validated ? "validation" : "training", run->score);
        mv_run_watch_print_curve(run, SMALL_CURVE_WIDTH, file);
        fputc('\n', file);
    }
    return MV_OK;
}

static mv_status look_at_sweep(mv_monitor *m, mv_sweep *s, mv_monitor_state *state, FILE *file,
                               mv_error *error)
{
    MV_TRY(mv_sweep_read_runs(s, error));
    if (s->run_count != m->run_count) {
        free(m->finished);
        m->finished = calloc((size_t)s->run_count, sizeof *m->finished);
        m->run_count = m->finished ? s->run_count : 0;
    }
    if (!m->finished)
        return MV_NO_MEMORY(error);
    survey found = {.best = -1};
    MV_TRY(survey_sweep(m, s, &found, state, error));
    state->has_writer = found.counts[RUN_RUNNING] > 0;
    state->has_ended = found.counts[RUN_DONE] + found.counts[RUN_FAILED] == s->run_count;
    return file ? print_sweep(m, s, &found, file, error) : MV_OK;
}

mv_status mv_monitor_look(mv_monitor *monitor, mv_monitor_state *state, FILE *file, mv_error *error)
{
    MV_REQUIRE(monitor);
    MV_REQUIRE(state);
    *state = (mv_monitor_state){0};
    struct stat found;
    if (stat(monitor->path, &found) != 0 || !S_ISDIR(found.st_mode))
        return look_at_run(monitor, state, file, error);
    mv_sweep sweep = {.folder = monitor->path};
    const mv_status status = look_at_sweep(monitor, &sweep, state, file, error);
    mv_sweep_free(&sweep);
    return status;
}
