#include "cli/sweep/grid.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/text.h"
#include "cli/sweep/cells_file.h"

static const char digits[] = "0123456789";

mv_status grid_axis_add(grid_axis *axis, option_texts *row, mv_error *error)
{
    uint64_t hash = 0;
    for (int id = 0; id < OPTION_COUNT; id++)
        hash = hash_value(hash, row->of[id]);
    if (!axis->rows)
        axis->rows = calloc(SWEEP_MOST_RUNS, sizeof *axis->rows);
    int *number = hash_index_at(&axis->seen, hash);
    mv_status status = number && axis->rows ? MV_OK : MV_NO_MEMORY(error);
    if (status == MV_OK && *number < 0 && axis->count == SWEEP_MOST_RUNS)
        status = MV_REFUSE(error, "more cells than the limit of %d runs", SWEEP_MOST_RUNS);
    if (status == MV_OK && *number < 0) {
        *number = axis->count++;
        axis->rows[*number] = *row;
        *row = (option_texts){0};
    }
    option_texts_free(row);
    return status;
}

static mv_status add_value(grid_axis *axis, option_id id, struct option_value value,
                           mv_error *error)
{
    option_texts row = {0};
    MV_TRY(settings_canonical(id, &value, &row.of[id], error));
    return grid_axis_add(axis, &row, error);
}

/* Whether a comma between two whole numbers may rather be part of one. No number begins as the
 * tails of 0,05 and 1,000 do; chances are seldom whole; and a weight of 0,5 reads both ways. */
static bool has_comma_in_a_number(const option *o, const char *list)
{
    for (const char *comma = list; (comma = strchr(comma, ',')); comma++) {
        const char *head = comma;
        while (head > list && isdigit((unsigned char)head[-1]))
            head--;
        const size_t tail = strspn(comma + 1, digits);
        const char after = comma[1 + tail];
        if (head == comma || tail == 0)
            continue;
        if (tail > 1 && comma[1] == '0')
            return true;
        const bool are_whole = (head == list || strchr(" ,;", head[-1])) && strchr(" ,;", after);
        const bool is_all = head == list && tail == 1 && !after;
        if (o->type == TYPE_REAL && are_whole && (o->most <= 1 || is_all))
            return true;
    }
    return false;
}

static mv_status add_list(grid_axis *axis, const assignment *given, mv_error *error)
{
    const option *o = &options[given->id];
    struct option_value value = given->value;
    if (o->flags & IS_LIST)
        return add_value(axis, given->id, value, error);
    if (has_comma_in_a_number(o, value.text))
        return settings_blame(
            &value,
            MV_REFUSE(error,
                      "--%s: '%s' may have a decimal comma or a thousands separator, but here "
                      "commas divide values: write numbers as 0.05 or 1000, and two whole values "
                      "as 0.0,1.0",
                      o->name, value.text),
            error);

    char *list = strdup(value.text), *rest = list;
    mv_status status = list ? MV_OK : MV_NO_MEMORY(error);
    for (char *word; status == MV_OK && (word = mv_text_word(&rest, ",;"));)
        if (*(value.text = mv_text_trim(word)))
            status = add_value(axis, given->id, value, error);
    free(list);
    if (status == MV_OK && axis->count == 0)
        return MV_REFUSE(error, "--%s needs a value", o->name);
    return status;
}

/* The table's fields win over the option file, which still stands for those that are empty. */
static mv_status fill_column(grid_axis *table, option_id id, const struct option_value *value,
                             mv_error *error)
{
    if (!value->file)
        return MV_REFUSE(error, "--%s is given, and is also a column of --cells", options[id].name);
    for (int i = 0; i < table->count; i++)
        if (!table->rows[i].of[id])
            MV_TRY(settings_canonical(id, value, &table->rows[i].of[id], error));
    return MV_OK;
}

static mv_status read_option(const arguments *a, option_id id, grid *g, mv_error *error)
{
    const char *file = a->values.of[id].file;
    if (grid_axis_of(g, id))
        return fill_column(&g->axes[0], id, &a->values.of[id], error);
    grid_axis *axis = &g->axes[g->axis_count++];
    axis->has[id] = true;
    for (const assignment *each = a->assignments; each < a->assignments + a->assignment_count;
         each++)
        if (each->id == id && each->value.file == file)
            MV_TRY(add_list(axis, each, error));
    if (id == OPT_SEED && axis->count > 1)
        return MV_REFUSE(error, "--seed: a sweep has one, and --repeats N derives N runs' from it");
    return MV_OK;
}

mv_status grid_read(const arguments *a, grid *g, mv_error *error)
{
    if (a->values.of[OPT_CELLS].text)
        MV_TRY(cells_file_read(a->values.of[OPT_CELLS].text, &g->axes[g->axis_count++], error));
    for (int id = 0; id < OPTION_COUNT; id++)
        if (a->values.of[id].text && (options[id].flags & STORED))
            MV_TRY(read_option(a, id, g, error));
    return MV_OK;
}

void grid_axis_free(grid_axis *axis)
{
    for (int i = 0; i < axis->count; i++)
        option_texts_free(&axis->rows[i]);
    free(axis->rows);
    hash_index_free(&axis->seen);
}

void grid_free(grid *g)
{
    for (int i = 0; i < g->axis_count; i++)
        grid_axis_free(&g->axes[i]);
    *g = (grid){0};
}

const grid_axis *grid_axis_of(const grid *g, option_id id)
{
    for (int i = 0; i < g->axis_count; i++)
        if (g->axes[i].has[id])
            return &g->axes[i];
    return NULL;
}

double grid_size(const grid *g)
{
    double size = 1;
    for (int i = 0; i < g->axis_count; i++)
        size *= g->axes[i].count;
    return size;
}

void grid_cell(const grid *g, int index, option_values *values)
{
    for (int i = g->axis_count - 1; i >= 0; i--) {
        const option_texts *row = &g->axes[i].rows[index % g->axes[i].count];
        index /= g->axes[i].count;
        for (int id = 0; id < OPTION_COUNT; id++)
            if (row->of[id])
                values->of[id].text = row->of[id];
    }
}
