#include "sweep/cells_file.h"

#include <stdlib.h>

#include "base/csv.h"
#include "base/text.h"
#include "base/util.h"

enum { FOR_PEOPLE = NO_OPTION - 1 };

static mv_status find_column(char *name, mv_option_id *id, mv_error *error)
{
    for (char *space; (space = strchr(name, ' '));)
        *space = '-';
    /* Only these are passed over, or a misspelt option would be too. */
    static const char *const notes[] = {"name",    "label",    "description", "note",   "notes",
                                        "comment", "comments", "remark",      "remarks"};
    *id = (mv_option_id)FOR_PEOPLE;
    for (int i = 0; i < MV_COUNT(notes); i++)
        if (mv_text_same(name, notes[i]))
            return MV_OK;
    MV_TRY(mv_option_find(name + strspn(name, "-"), FOR_SWEEP, id, error));
    if (*id == OPT_SEED)
        return MV_REFUSE(error, "a cell has no seed of its own: give --seed and --repeats");
    if (!(mv_options[*id].flags & STORED))
        return MV_REFUSE(error, "--%s cannot differ from cell to cell", mv_options[*id].name);
    return MV_OK;
}

/* How like a header a row is: 2 if its fields all name options, 1 if some do, and else 0. */
static int likeness(mv_csv_row *row)
{
    bool some = false, all = true;
    for (int i = 0; i < row->count; i++) {
        mv_option_id id;
        mv_error ignored;
        const bool is_option = find_column(row->fields[i], &id, &ignored) == MV_OK;
        some |= is_option && id >= 0;
        all &= is_option || !*row->fields[i];
    }
    return some + (some && all);
}

/* A field is one value, so its comma is a decimal one, unless it could be that of 1,024. */
static void accept_decimal_comma(char *field)
{
    char *comma = strchr(field, ',');
    const char *first = field + strspn(field, "+-");
    if (comma && !strchr(field, '.') && !strchr(comma + 1, ',') &&
        (*first == '0' || strspn(comma + 1, "0123456789") != 3))
        *comma = '.';
}

static mv_status read_header(const mv_csv_row *row, mv_option_id *columns, mv_axis *axis,
                             mv_error *error)
{
    for (int i = 0; i < MV_CSV_MOST_FIELDS; i++) {
        columns[i] = NO_OPTION;
        if (i >= row->count || !*row->fields[i])
            continue;
        MV_TRY(find_column(row->fields[i], &columns[i], error));
        if (columns[i] < 0)
            continue;
        if (axis->has[columns[i]])
            return MV_REFUSE(error, "two columns are named %s", mv_options[columns[i]].name);
        axis->has[columns[i]] = true;
    }
    return MV_OK;
}

static mv_status read_cell(const mv_csv_row *row, const mv_option_id *columns,
                           mv_option_texts *cell, mv_error *error)
{
    for (int i = 0; i < MV_CSV_MOST_FIELDS; i++) {
        const mv_option_id id = columns[i];
        if (i >= row->count && id >= 0)
            return MV_REFUSE(error, "the row ends before the column %s", mv_options[id].name);
        /* pandas numbers the rows in a first column with no name. */
        if (i >= row->count || !*row->fields[i] || id < NO_OPTION || (i == 0 && id == NO_OPTION))
            continue;
        if (id == NO_OPTION)
            return MV_REFUSE(error,
                             "'%s' is under no column's name; a list or a decimal comma needs "
                             "quotes around it",
                             row->fields[i]);
        if (!(mv_options[id].flags & IS_LIST))
            accept_decimal_comma(row->fields[i]);
        MV_TRY(mv_settings_canonical(id, &(struct mv_option_value){.text = row->fields[i]},
                                     &cell->of[id], error));
    }
    return MV_OK;
}

static mv_status read_table(char *text, mv_csv_row *row, mv_axis *axis, mv_error *error)
{
    /* Failing all, the first line is the header, and its fault will be named. */
    mv_csv_reader reader;
    mv_csv_find_header(text, likeness, &reader);
    mv_option_id columns[MV_CSV_MOST_FIELDS];
    MV_TRY(mv_csv_read(&reader, row, error));
    MV_TRY(read_header(row, columns, axis, error));
    if (columns[0] < NO_OPTION)
        reader.hash = MV_HASH_NUMBERS_NAMES;
    for (;;) {
        MV_TRY(mv_csv_read(&reader, row, error));
        MV_TRY(mv_csv_refuse_total(row, error));
        if (row->count == 0)
            return axis->count ? MV_OK : MV_REFUSE(error, "it lists no cell");
        mv_option_texts cell = {0};
        mv_status status = read_cell(row, columns, &cell, error);
        if (status == MV_OK)
            status = mv_axis_add(axis, &cell, error);
        mv_option_texts_free(&cell);
        MV_TRY(status);
    }
}

mv_status mv_cells_parse(char *text, const char *path, mv_axis *axis, mv_error *error)
{
    axis->is_table = true;
    mv_csv_row row = {.line = 1};
    const mv_status status = read_table(text, &row, axis, error);
    if (status != MV_OK)
        mv_error_prefix(error, "%s:%d", path, row.line);
    return status;
}

mv_status mv_cells_file_read(const char *path, mv_axis *axis, mv_error *error)
{
    char *text;
    MV_TRY(mv_text_load(path, &text, error));
    const mv_status status = mv_cells_parse(text, path, axis, error);
    free(text);
    return status;
}
