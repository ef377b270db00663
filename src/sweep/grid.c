#include "sweep/grid.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/text.h"
#include "sweep/cells_file.h"

static const char digits[] = "0123456789";

static mv_status add_value(mv_axis *axis, mv_option_id id, struct mv_option_value value,
                           mv_error *error)
{
    mv_option_texts row = {0};
    MV_TRY(mv_settings_canonical(id, &value, &row.of[id], error));
    return mv_axis_add(axis, &row, error);
}

/* Whether a comma between two whole numbers may rather be part of one. No number begins as the
 * tails of 0,05 and 1,000 do; chances are seldom whole; a weight of 0,5 reads both ways;
 * nobody lists -0; and beside semicolons, commas are hardly separators. */
static bool has_comma_in_a_number(const mv_option *o, const char *list)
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
        head -= head > list && strchr("+-", head[-1]);
        const bool are_whole = (head == list || strchr(" ,;", head[-1])) && strchr(" ,;", after);
        const bool is_all = head == list && tail == 1 && !after;
        if (o->type == TYPE_REAL && are_whole &&
            (o->most <= 1 || is_all || strncmp(head, "-0,", 3) == 0 || strchr(list, ';')))
            return true;
    }
    return false;
}

static mv_status add_list(mv_axis *axis, const mv_assignment *given, mv_error *error)
{
    const mv_option *o = &mv_options[given->id];
    struct mv_option_value value = given->value;
    if (o->flags & IS_LIST)
        return add_value(axis, given->id, value, error);
    if (has_comma_in_a_number(o, value.text))
        return mv_settings_blame(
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
static mv_status fill_column(mv_axis *table, mv_option_id id, const struct mv_option_value *value,
                             mv_error *error)
{
    if (!value->file)
        return MV_REFUSE(error, "--%s is given, and is also a column of --cells",
                         mv_options[id].name);
    for (int i = 0; i < table->count; i++)
        if (!table->rows[i].of[id])
            MV_TRY(mv_settings_canonical(id, value, &table->rows[i].of[id], error));
    return MV_OK;
}

static mv_status read_option(const mv_arguments *a, mv_option_id id, mv_sweep_grid *g,
                             mv_error *error)
{
    if (mv_grid_axis_of(g, id))
        return fill_column(&g->axes[0], id, &a->values.of[id], error);
    mv_axis *axis = &g->axes[g->axis_count++];
    axis->has[id] = true;
    for (const mv_assignment *each = a->assignments; each < a->assignments + a->assignment_count;
         each++)
        if (each->id == id && mv_same_source(&each->value, &a->values.of[id]))
            MV_TRY(add_list(axis, each, error));
    if (id == OPT_SEED && axis->count > 1)
        return MV_REFUSE(error, "--seed: a sweep has one, and --repeats N derives N runs' from it");
    return MV_OK;
}

mv_status mv_grid_read(const mv_arguments *a, mv_sweep_grid *g, mv_error *error)
{
    if (a->values.of[OPT_CELLS].text)
        MV_TRY(mv_cells_file_read(a->values.of[OPT_CELLS].text, &g->axes[g->axis_count++], error));
    for (int id = 0; id < OPTION_COUNT; id++)
        if (a->values.of[id].text && (mv_options[id].flags & STORED))
            MV_TRY(read_option(a, id, g, error));
    return MV_OK;
}

void mv_grid_free(mv_sweep_grid *g)
{
    for (int i = 0; i < g->axis_count; i++)
        mv_axis_free(&g->axes[i]);
    *g = (mv_sweep_grid){0};
}

const mv_axis *mv_grid_axis_of(const mv_sweep_grid *g, mv_option_id id)
{
    for (int i = 0; i < g->axis_count; i++)
        if (g->axes[i].has[id])
            return &g->axes[i];
    return NULL;
}

double mv_grid_size(const mv_sweep_grid *g)
{
    double size = 1;
    for (int i = 0; i < g->axis_count; i++)
        size *= g->axes[i].count;
    return size;
}

void mv_grid_cell(const mv_sweep_grid *g, int index, mv_option_values *values)
{
    for (int i = g->axis_count - 1; i >= 0; i--) {
        const mv_option_texts *row = &g->axes[i].rows[index % g->axes[i].count];
        index /= g->axes[i].count;
        for (int id = 0; id < OPTION_COUNT; id++)
            if (row->of[id])
                values->of[id].text = row->of[id];
    }
}
