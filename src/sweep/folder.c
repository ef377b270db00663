#include "sweep/folder.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/csv.h"
#include "base/disk.h"
#include "base/text.h"
#include "config/arguments.h"

enum { FILE_COLUMN, REPEAT_COLUMN, SEED_COLUMN, OWN_COLUMNS };
static const char *const own_columns[OWN_COLUMNS] = {"file", "repeat", "seed"};

static mv_status read_shared(mv_sweep *s, const char *path, mv_error *error)
{
    mv_arguments a = {FOR_SWEEP};
    mv_status status = mv_arguments_read_file(&a, path, error);
    if (status == MV_OK && !a.values.of[OPT_SEED].text)
        status = MV_REFUSE(error, "%s: the sweep's seed is missing", path);
    for (int id = 0; status == MV_OK && id < OPTION_COUNT; id++)
        if (a.values.of[id].text && (mv_options[id].flags & STORED))
            status = mv_settings_canonical(id, &a.values.of[id], &s->shared.of[id], error);
    mv_arguments_free(&a);
    return status;
}

static mv_status read_header(mv_sweep *s, const mv_csv_row *row, mv_option_id *columns,
                             mv_error *error)
{
    for (int i = 0; i < OWN_COLUMNS; i++)
        if (i >= row->count || strcmp(row->fields[i], own_columns[i]) != 0)
            return MV_REFUSE(error, "the header does not begin with file,repeat,seed");
    for (int i = OWN_COLUMNS; i < row->count; i++) {
        MV_TRY(mv_option_find(row->fields[i], FOR_SWEEP, &columns[i], error));
        if (!(mv_options[columns[i]].flags & STORED) || columns[i] == OPT_SEED)
            return MV_REFUSE(error, "--%s cannot be swept", mv_options[columns[i]].name);
        s->is_swept[columns[i]] = true;
        free(s->shared.of[columns[i]]);
        s->shared.of[columns[i]] = NULL;
    }
    return MV_OK;
}

static mv_status read_run(mv_sweep *s, const mv_csv_row *row, const mv_option_id *columns,
                          mv_error *error)
{
    const char *file = row->fields[FILE_COLUMN];
    int64_t repeat, seed;
    if (strchr(file, '/') || strlen(file) > NAME_MAX || !mv_text_ends_with(file, ".h5"))
        return MV_REFUSE(error, "'%s' is not a run file in the folder", file);
    if (!mv_text_integer(row->fields[REPEAT_COLUMN], &repeat) || repeat < 0 ||
        repeat >= SWEEP_MOST_RUNS || !mv_text_integer(row->fields[SEED_COLUMN], &seed) ||
        seed != mv_sweep_repeat_seed(s, (int)repeat))
        return MV_REFUSE(error, "the repeat and its seed do not follow from the seed in %s",
                         SWEEP_OPTIONS);
    mv_option_values values = {0};
    for (int id = 0; id < OPTION_COUNT; id++)
        values.of[id].text = s->shared.of[id];
    for (int i = OWN_COLUMNS; i < row->count; i++)
        values.of[columns[i]].text = *row->fields[i] ? mv_csv_unmarked(row->fields[i]) : NULL;
    int cell;
    mv_sweep_run *run;
    MV_TRY(mv_sweep_add_cell(s, &values, &cell, error));
    return mv_sweep_add_run(s, cell, (int)repeat, file, &run, error);
}

static mv_status read_rows(mv_sweep *s, mv_csv_reader *reader, mv_csv_row *row, mv_error *error)
{
    mv_option_id columns[MV_CSV_MOST_FIELDS] = {0};
    MV_TRY(mv_csv_read(reader, row, error));
    MV_TRY(read_header(s, row, columns, error));
    for (const int width = row->count;;) {
        MV_TRY(mv_csv_read_under(reader, width, row, error));
        if (row->count == 0)
            return MV_OK;
        MV_TRY(read_run(s, row, columns, error));
    }
}

mv_status mv_sweep_read_folder(mv_sweep *s, mv_error *error)
{
    if (strlen(s->folder) > PATH_MAX - 2 * NAME_MAX)
        return MV_REFUSE(error, "%.100s...: the path is too long", s->folder);
    char shared[PATH_MAX], manifest[PATH_MAX];
    mv_sweep_path(s, SWEEP_OPTIONS, "", shared);
    mv_sweep_path(s, SWEEP_MANIFEST, "", manifest);
    const bool has_manifest = access(manifest, F_OK) == 0;
    if (access(shared, F_OK) != 0)
        return has_manifest ? MV_REFUSE(error, "%s has no %s beside it", manifest, SWEEP_OPTIONS)
                            : MV_OK;
    MV_TRY(read_shared(s, shared, error));
    if (!has_manifest)
        return MV_OK;

    char *text;
    MV_TRY(mv_text_load(manifest, &text, error));
    mv_csv_row row = {.line = 1};
    const mv_status status = read_rows(
        s, &(mv_csv_reader){mv_lines_of(text).rest, ',', .keeps_quoted_spaces = true}, &row, error);
    if (status != MV_OK)
        mv_error_prefix(error, "%s:%d", manifest, row.line);
    free(text);
    return status;
}

static void print_shared(const mv_sweep *s, FILE *file)
{
    for (int id = 0; id < OPTION_COUNT; id++) {
        const char *text = s->shared.of[id];
        const char *quote = text && strpbrk(text, " \t#'\xA0") ? "\"" : "";
        if (text)
            fprintf(file, "%s = %s%s%s\n", mv_options[id].name, quote, text, quote);
    }
}

static void print_manifest(const mv_sweep *s, FILE *file)
{
    for (int i = 0; i < OWN_COLUMNS; i++)
        fprintf(file, "%s%s", i ? "," : "", own_columns[i]);
    for (int id = 0; id < OPTION_COUNT; id++) {
        if (!s->is_swept[id])
            continue;
        fputc(',', file);
        for (const char *c = mv_options[id].name; *c; c++)
            fputc(*c == '-' ? '_' : *c, file);
    }
    fputc('\n', file);
    for (const mv_sweep_run *run = s->runs; run < s->runs + s->run_count; run++) {
        mv_csv_print_field(run->file, false, file);
        fprintf(file, ",%d,%lld", run->repeat, (long long)mv_sweep_repeat_seed(s, run->repeat));
        for (int id = 0; id < OPTION_COUNT; id++) {
            const char *text = s->cells[run->cell].values.of[id];
            if (s->is_swept[id])
                fputc(',', file);
            if (text)
                mv_csv_print_field(text, mv_options[id].type == TYPE_TEXT || id == OPT_GENOME,
                                   file);
        }
        fputc('\n', file);
    }
}

typedef struct document {
    char path[PATH_MAX];
    char *text;
    size_t size;
} document;

static mv_status compose(const mv_sweep *s, const char *name,
                         void (*print)(const mv_sweep *, FILE *), document *d, mv_error *error)
{
    mv_sweep_path(s, name, "", d->path);
    FILE *file = open_memstream(&d->text, &d->size);
    if (file)
        print(s, file);
    if (!file || fclose(file) != 0)
        return MV_NO_MEMORY(error);
    if (d->size > MV_MAX_TEXT_BYTES)
        return MV_REFUSE(error, "%s would be larger than the limit of %d MiB; split the sweep",
                         d->path, MV_MAX_TEXT_BYTES >> 20);
    return MV_OK;
}

static mv_status save(const document *d, mv_error *error)
{
    char *present = NULL;
    const bool is_current =
        mv_text_load(d->path, &present, error) == MV_OK && strcmp(present, d->text) == 0;
    free(present);
    return is_current ? MV_OK : mv_disk_replace(d->path, d->text, d->size, error);
}

mv_status mv_sweep_write_folder(const mv_sweep *s, mv_error *error)
{
    document shared = {0}, manifest = {0};
    mv_status status = compose(s, SWEEP_OPTIONS, print_shared, &shared, error);
    if (status == MV_OK)
        status = compose(s, SWEEP_MANIFEST, print_manifest, &manifest, error);
    /* A kill in between must lose nothing: the seed comes before any row, and an option that is
     * newly swept is in the manifest before it leaves the shared ones. */
    const bool is_new = access(shared.path, F_OK) != 0;
    if (status == MV_OK)
        status = save(is_new ? &shared : &manifest, error);
    if (status == MV_OK)
        status = save(is_new ? &manifest : &shared, error);
    free(shared.text);
    free(manifest.text);
    return status;
}
