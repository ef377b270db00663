#include "run/watch.h"

#include <math.h>
#include <stdlib.h>

#include "marevo/run.h"
#include "store/run_file.h"

enum { MOST_CHANGED_RULES = 3 };

void mv_run_watch_clear(mv_run_watch *w)
{
    mv_text_free(w->before);
    mv_text_free(w->after);
    *w = (mv_run_watch){0};
}

static void add_point(mv_run_watch *w)
{
    if (w->done == MV_CURVE_POINTS * w->stride) {
        for (size_t i = 0; i < MV_CURVE_POINTS / 2; i++)
            w->curve[i] = w->curve[2 * i + 1];
        w->stride *= 2;
    }
    w->curve[w->done / w->stride] = w->score;
}

static void set_champion(mv_run_watch *w, int generation, double validation)
{
    /* Training scores flatter, so they may not share a curve with validation scores. */
    for (int i = 0; !w->is_validated && i < MV_CURVE_POINTS; i++)
        w->curve[i] = NAN;
    w->is_validated = true;
    w->score = validation;
    w->champion_generation = generation;
}

static void add_row(mv_run_watch *w, const mv_generation *row)
{
    if (w->is_validated ? row->validation > w->score : !isnan(row->validation)) {
        set_champion(w, w->done, row->validation);
    } else if (!w->is_validated) {
        w->score = row->best;
        w->champion_generation = w->done;
    }
    add_point(w);
    w->seconds += row->seconds;
    w->steps += row->steps;
    w->done++;
}

/* Compares a generation's best with the parent that it came from. */
static mv_status note_change(mv_run_watch *w, const mv_run_facts *facts, const mv_generation *row,
                             const mv_generation *earlier, mv_error *error)
{
    const size_t size = mv_genome_size(facts->encoding, facts->shape.rows);
    const int parent = row->bred_from[row->parent_index[0]];
    if (parent < 0 || parent >= facts->shape.parents)
        return MV_OK;
    mv_genome genome = {.encoding = facts->encoding,
                        .rows = facts->shape.rows,
                        .genes = earlier->parents + (size_t)parent * size};
    if (memcmp(genome.genes, row->parents, size) == 0)
        return MV_OK;
    mv_text_free(w->before);
    mv_text_free(w->after);
    w->before = w->after = NULL;
    w->changed_in = w->done;
    MV_TRY(mv_genome_text(&genome, &w->before, error));
    genome.genes = row->parents;
    return mv_genome_text(&genome, &w->after, error);
}

static mv_status read_new_rows(mv_run_watch *w, mv_run_reader *reader, mv_error *error)
{
    const mv_run_facts *facts = mv_run_reader_facts(reader);
    mv_generation rows[2] = {0};
    mv_status status = MV_OK;
    for (int i = 0; status == MV_OK && i < 2; i++)
        status = mv_generation_init(&rows[i], &facts->shape, error);
    if (status == MV_OK && w->done > 0)
        status = mv_run_reader_generation(reader, w->done - 1, &rows[(w->done - 1) % 2], error);
    while (status == MV_OK && w->done < facts->generations_done) {
        mv_generation *row = &rows[w->done % 2];
        status = mv_run_reader_generation(reader, w->done, row, error);
        if (status == MV_OK && w->is_race && w->done > 0)
            status = note_change(w, facts, row, &rows[(w->done - 1) % 2], error);
        if (status == MV_OK)
            add_row(w, row);
    }
    mv_generation_free(&rows[0]);
    mv_generation_free(&rows[1]);
    return status;
}

/* A run's end brings more candidates, whose scores are in no row. */
static mv_status read_final_champion(mv_run_watch *w, const char *path, mv_error *error)
{
    mv_run_summary summary;
    MV_TRY(mv_run_summarise(path, &summary, error));
    if (!isnan(summary.validation) && w->done > 0) {
        set_champion(w, summary.champion_generation, summary.validation);
        w->curve[(w->done - 1) / w->stride] = w->score;
    }
    return MV_OK;
}

mv_status mv_run_watch_update(mv_run_watch *w, const char *path, mv_error *error)
{
    mv_run_reader *reader;
    MV_TRY(mv_run_reader_open(path, &reader, error));
    const mv_run_facts *facts = mv_run_reader_facts(reader);
    if (!w->stride || facts->generations_done < w->done ||
        strncmp(w->started, facts->starts->started, sizeof w->started - 1) != 0) {
        mv_run_watch_clear(w);
        snprintf(w->started, sizeof w->started, "%s", facts->starts->started);
        snprintf(w->encoding, sizeof w->encoding, "%s",
                 mv_genome_encoding(&(mv_genome){.encoding = facts->encoding}));
        w->stride = 1;
    }
    mv_attribute found;
    w->is_race = mv_run_reader_attribute(reader, "strategy", &found) && found.type == MV_TEXT &&
                 strcmp(found.text, "race") == 0;
    w->step_budget = mv_run_reader_attribute(reader, "steps", &found) ? found.integer : 0;
    w->generations = facts->generations;
    w->is_finished = facts->finished;
    const mv_status status = read_new_rows(w, reader, error);
    mv_run_reader_close(reader);
    return status == MV_OK && w->is_finished ? read_final_champion(w, path, error) : status;
}

double mv_run_watch_share(const mv_run_watch *w)
{
    return w->step_budget ? fmin(1, (double)w->steps / (double)w->step_budget)
                          : (double)w->done / mv_max(w->generations, 1);
}

double mv_run_watch_print_curve(const mv_run_watch *w, int width, FILE *file)
{
    static const char *const bars[] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    const int count = w->done ? (w->done - 1) / w->stride + 1 : 0;
    double least = NAN, most = NAN;
    for (int i = 0; i < count; i++) {
        least = fmin(least, w->curve[i]);
        most = fmax(most, w->curve[i]);
    }
    width = mv_min(width, count);
    for (int i = 1; i <= width; i++) {
        const double value = w->curve[i * count / width - 1];
        const int height =
            most > least && !isnan(value) ? (int)lround(7 * (value - least) / (most - least)) : 0;
        fputs(isnan(value) ? " " : bars[height], file);
    }
    return least;
}

static const char *after_line(const char *line)
{
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

static bool has_line(const char *text, const char *line, size_t length)
{
    for (; *text; text = after_line(text))
        if (strcspn(text, "\n") == length && strncmp(text, line, length) == 0)
            return true;
    return false;
}

/* Returns how many there are. */
static int print_lines_not_in(const char *text, const char *other, char sign, FILE *file)
{
    int count = 0;
    for (; *text; text = after_line(text)) {
        const size_t length = strcspn(text, "\n");
        if (!has_line(other, text, length) && count++ < MOST_CHANGED_RULES)
            fprintf(file, "  %c %.*s\n", sign, (int)length, text);
    }
    if (count > MOST_CHANGED_RULES)
        fprintf(file, "  %c and %d more\n", sign, count - MOST_CHANGED_RULES);
    return count;
}

void mv_run_watch_print_change(const mv_run_watch *w, FILE *file)
{
    if (!w->after)
        return;
    fprintf(file, "last change  in generation %d\n", w->changed_in);
    const int removed = print_lines_not_in(w->before, w->after, '-', file);
    if (print_lines_not_in(w->after, w->before, '+', file) + removed == 0)
        fputs("  the same rules, rearranged\n", file);
}
