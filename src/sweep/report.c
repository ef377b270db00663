#include "sweep/report.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/lock.h"
#include "base/text.h"
#include "base/util.h"
#include "marevo/statistics.h"
#include "run/baseline.h"
#include "store/run_file.h"
#include "sweep/folder.h"

enum { WIDEST_VALUE = 40 };
#define BASELINE "forward-jump"

const char *const mv_run_state_names[RUN_STATES] = {"done", "running", "stopped", "waiting",
                                                    "failed"};

static mv_status read_scores(mv_run_reader *reader, mv_run_standing *standing)
{
    const mv_run_facts *facts = mv_run_reader_facts(reader);
    mv_champion champion;
    mv_status status = mv_run_reader_champion(reader, &champion, &standing->failure);
    const mv_estimate test = mv_estimate_mean(champion.test, champion.test_count);
    mv_champion_free(&champion);
    MV_TRY(status);
    standing->validation = champion.validation;
    standing->test = test.mean;
    standing->test_margin = test.margin;
    if (!isnan(champion.validation))
        return MV_OK;
    mv_generation row;
    status = mv_generation_init(&row, &facts->shape, &standing->failure);
    if (status == MV_OK)
        status = mv_run_reader_generation(reader, facts->generations - 1, &row, &standing->failure);
    standing->last_best = row.best;
    mv_generation_free(&row);
    return status;
}

/* A run that was extended by itself has more. */
static bool has_budget_of(mv_run_reader *reader, const mv_sweep_cell *cell)
{
    mv_attribute steps;
    return cell->steps
               ? mv_run_reader_attribute(reader, "steps", &steps) && steps.integer >= cell->steps
               : mv_run_reader_facts(reader)->generations >= cell->generations;
}

static mv_run_state read_run_file(const char *path, const mv_sweep_cell *cell,
                                  mv_run_standing *standing)
{
    if (access(path, F_OK) != 0)
        return RUN_WAITING;
    mv_run_reader *reader;
    if (mv_run_reader_open(path, &reader, &standing->failure) != MV_OK)
        return RUN_FAILED;
    const mv_run_facts *facts = mv_run_reader_facts(reader);
    standing->generations_done = facts->generations_done;
    mv_run_state state = RUN_STOPPED;
    if (facts->finished && has_budget_of(reader, cell))
        state = read_scores(reader, standing) == MV_OK ? RUN_DONE : RUN_FAILED;
    mv_run_reader_close(reader);
    mv_run_summary summary;
    if (state == RUN_DONE && cell->steps && mv_run_summarise(path, &summary, NULL) == MV_OK)
        standing->overshoot = (double)summary.steps / (double)cell->steps - 1;
    return state;
}

mv_run_standing mv_sweep_standing(const mv_sweep *s, const mv_sweep_run *run)
{
    char path[PATH_MAX], note[PATH_MAX], *message = NULL;
    mv_sweep_path(s, run->file, "", path);
    mv_sweep_path(s, run->file, SWEEP_FAILED, note);
    mv_run_standing standing = {0};
    standing.state = read_run_file(path, &s->cells[run->cell], &standing);
    mv_error ignored;
    if (standing.state != RUN_DONE && mv_lock_is_taken(path)) {
        standing.state = RUN_RUNNING;
    } else if (access(note, F_OK) == 0 && mv_text_load(note, &message, &ignored) == MV_OK) {
        standing.state = RUN_FAILED;
        mv_error_set(&standing.failure, "%.*s", (int)strcspn(message, "\n"), message);
    }
    free(message);
    return standing;
}

typedef struct cell_scores {
    int cell, runs, done;
    int group;        /* the first cell of that suite */
    const char *file; /* of a run that is done */
    bool on_one_level;
    double criterion;  /* the sum, over the runs that are done, of the score to choose by */
    double *tests;     /* of those runs */
    double one_margin; /* over the test seeds of the last of them */
} cell_scores;

static int by_rank(const void *first, const void *second)
{
    const cell_scores *a = first, *b = second;
    const double left = a->done ? a->criterion / a->done : -INFINITY;
    const double right = b->done ? b->criterion / b->done : -INFINITY;
    if (a->group != b->group)
        return a->group - b->group;
    if (a->done && b->done && a->on_one_level != b->on_one_level)
        return a->on_one_level - b->on_one_level;
    return left > right ? -1 : left < right ? 1 : a->cell - b->cell;
}

static void survey_runs(const mv_sweep *s, cell_scores *scores, FILE *file)
{
    int counts[RUN_STATES] = {0};
    for (const mv_sweep_run *run = s->runs; run < s->runs + s->run_count; run++) {
        const mv_run_standing standing = mv_sweep_standing(s, run);
        counts[standing.state]++;
        if (standing.state == RUN_FAILED) {
            fprintf(file, "failed       %s: %s\n", run->file, standing.failure.message);
        } else if (standing.state == RUN_DONE) {
            cell_scores *cell = &scores[run->cell];
            if (standing.overshoot > 0.1)
                fprintf(file, "over budget  %s played %.0f%% more steps\n", run->file,
                        100 * standing.overshoot);
            cell->file = run->file;
            cell->on_one_level = isnan(standing.validation);
            cell->criterion += cell->on_one_level ? standing.last_best : standing.validation;
            cell->tests[cell->done++] = standing.test;
            cell->one_margin = standing.test_margin;
        } else if (standing.state != RUN_WAITING && s->cells[run->cell].steps) {
            fprintf(file, "%-12s %s, after %d generations\n", mv_run_state_names[standing.state],
                    run->file, standing.generations_done);
        } else if (standing.state != RUN_WAITING) {
            fprintf(file, "%-12s %s, with %d of %d generations\n",
                    mv_run_state_names[standing.state], run->file, standing.generations_done,
                    s->cells[run->cell].generations);
        }
    }
    fprintf(file, "runs         %d in all", s->run_count);
    for (int state = 0; state < RUN_STATES; state++)
        fprintf(file, ", %d %s", counts[state], mv_run_state_names[state]);
    fputc('\n', file);
}

static void print_scores(const cell_scores *cell, FILE *file)
{
    char runs[32];
    snprintf(runs, sizeof runs, "%d/%d", cell->done, cell->runs);
    fprintf(file, "  %7s", runs);
    if (cell->done > 0) {
        const mv_estimate test = mv_estimate_mean(cell->tests, cell->done);
        const double margin = cell->done > 1 ? test.margin : cell->one_margin;
        fprintf(file, "  %10.2f%c ", cell->criterion / cell->done, cell->on_one_level ? '!' : ' ');
        if (isnan(test.mean))
            fputs("no unseen levels", file);
        else
            fprintf(file, "%10.2f  %.2f to %.2f%s", test.mean, test.mean - margin,
                    test.mean + margin, cell->done > 1 ? "" : " *");
    }
    fputc('\n', file);
}

/* On the suite of a run, under the columns of validation and test. */
static void print_baseline(const mv_sweep *s, const cell_scores *best, int indent, FILE *file)
{
    char path[PATH_MAX];
    mv_sweep_path(s, best->file, "", path);
    double validation, test;
    mv_error error;
    if (mv_score_baseline(path, BASELINE, &validation, &test, &error) != MV_OK) {
        fprintf(file, "%s: %s\n", BASELINE, error.message);
        return;
    }
    fprintf(file, "%-*s  %10.2f%c ", indent, BASELINE, validation, best->on_one_level ? '!' : ' ');
    if (!isnan(test))
        fprintf(file, "%10.2f  the baseline, which is blind", test);
    fputc('\n', file);
}

static void print_ranking(const mv_sweep *s, const cell_scores *scores, FILE *file)
{
    int widths[OPTION_COUNT] = {0}, indent = (int)strlen("rank     done");
    fputs("\nCells, by their champions' mean validation score:\nrank", file);
    for (int id = 0; id < OPTION_COUNT; id++) {
        if (!s->is_swept[id])
            continue;
        widths[id] = (int)strlen(mv_options[id].name);
        for (int i = 0; i < s->cell_count; i++)
            if (s->cells[i].values.of[id])
                widths[id] =
                    mv_max(widths[id], (int)strnlen(s->cells[i].values.of[id], WIDEST_VALUE));
        indent += fprintf(file, "  %*s", widths[id], mv_options[id].name);
    }
    fputs("     done  validation        test  95% interval over the repeats\n", file);

    bool any_single = false, any_on_one_level = false;
    for (int i = 0, first = 0; i < s->cell_count; i++) {
        if (scores[i].done)
            fprintf(file, "%4d", i + 1 - first);
        else
            fputs("   -", file);
        for (int id = 0; id < OPTION_COUNT; id++) {
            const char *text = s->cells[scores[i].cell].values.of[id];
            if (s->is_swept[id])
                fprintf(file, "  %*.*s", widths[id], WIDEST_VALUE, text ? text : "-");
        }
        print_scores(&scores[i], file);
        any_single |= scores[i].done == 1;
        any_on_one_level |= scores[i].on_one_level;
        if (i + 1 < s->cell_count && scores[i + 1].group == scores[i].group)
            continue;
        if (scores[first].done)
            print_baseline(s, &scores[first], indent, file);
        first = i + 1;
        fputs(first < s->cell_count ? "\n" : "", file);
    }
    if (any_single)
        fputs("* One run: the interval is over its test seeds, and says nothing of another run.\n",
              file);
    if (any_on_one_level)
        fputs("! Evolved on one fixed level, with no validation: this is its best fitness there.\n",
              file);
    if (scores[s->cell_count - 1].group != scores[0].group)
        fputs("Cells that are scored on different suites are ranked apart.\n", file);
}

mv_status mv_sweep_read_runs(mv_sweep *s, mv_error *error)
{
    MV_TRY(mv_sweep_read_folder(s, error));
    if (s->run_count == 0)
        return MV_REFUSE(error, "%s: a folder, but not a sweep's: it has no runs in a %s",
                         s->folder, SWEEP_MANIFEST);
    return MV_OK;
}

static mv_status print_report(const mv_sweep *s, FILE *file, mv_error *error)
{
    cell_scores *scores = calloc((size_t)s->cell_count, sizeof *scores);
    double *tests = calloc((size_t)s->run_count, sizeof *tests);
    mv_hash_index groups = {0};
    const mv_status status =
        scores && tests && mv_hash_index_at(&groups, 0) ? MV_OK : MV_NO_MEMORY(error);
    if (status == MV_OK) {
        for (int i = 0; i < s->run_count; i++)
            scores[s->runs[i].cell].runs++;
        for (int i = 0, first = 0; i < s->cell_count; first += scores[i++].runs) {
            int *group = mv_hash_index_at(&groups, s->cells[i].suite);
            if (group)
                scores[i].group = *group = *group < 0 ? i : *group;
            scores[i].cell = i;
            scores[i].tests = tests + first;
        }
        fprintf(file, "sweep        %s, with --seed %s\n", s->folder, s->shared.of[OPT_SEED]);
        survey_runs(s, scores, file);
        qsort(scores, (size_t)s->cell_count, sizeof *scores, by_rank);
        print_ranking(s, scores, file);
    }
    free(scores);
    free(tests);
    mv_hash_index_free(&groups);
    return status;
}

mv_status mv_sweep_report(const char *folder, FILE *file, mv_error *error)
{
    MV_REQUIRE(folder);
    MV_REQUIRE(file);
    mv_sweep s = {.folder = folder};
    mv_status status = mv_sweep_read_runs(&s, error);
    if (status == MV_OK)
        status = print_report(&s, file, error);
    mv_sweep_free(&s);
    return status;
}
