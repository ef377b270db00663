#include "sweep/plan.h"

#include <stdlib.h>

#include "base/util.h"
#include "config/initial_genomes.h"
#include "config/stored_options.h"
#include "config/values.h"
#include "sweep/folder.h"
#include "sweep/vocabularies.h"

static mv_status copy_text(const char *text, char **copy, mv_error *error)
{
    *copy = text ? strdup(text) : NULL;
    return *copy || !text ? MV_OK : MV_NO_MEMORY(error);
}

static mv_status draw_seed(mv_sweep *s, mv_error *error)
{
    mv_settings drawn;
    mv_status status = mv_settings_resolve_experiment(&(mv_option_values){0}, &drawn, error);
    if (status == MV_OK && !(s->shared.of[OPT_SEED] = mv_value_text(OPT_SEED, &drawn)))
        status = MV_NO_MEMORY(error);
    mv_settings_free(&drawn);
    return status;
}

static mv_option_id budget_of(const mv_sweep *s)
{
    for (int id = OPT_STEPS; id > OPT_GENERATIONS; id--)
        if (s->is_swept[id] || s->shared.of[id])
            return id;
    return OPT_GENERATIONS;
}

static mv_status divide_options(const mv_sweep_grid *g, const mv_sweep *old, mv_sweep *s,
                                mv_error *error)
{
    for (int id = 0; old->run_count > 0 && id < OPTION_COUNT; id++)
        if ((mv_options[id].flags & IS_BUDGET) && id != (int)budget_of(old) &&
            mv_grid_axis_of(g, id))
            return MV_REFUSE(error, "%s was made with --%s, so it cannot go on with --%s",
                             s->folder, mv_options[budget_of(old)].name, mv_options[id].name);
    for (int id = 0; id < OPTION_COUNT; id++) {
        const mv_axis *axis = mv_grid_axis_of(g, id);
        s->is_swept[id] = old->is_swept[id] || (axis && (axis->count > 1 || axis->is_table));
        if (!s->is_swept[id])
            MV_TRY(copy_text(axis ? axis->rows[0].of[id] : old->shared.of[id], &s->shared.of[id],
                             error));
    }
    if (s->is_swept[OPT_DEFAULTS])
        return MV_REFUSE(error, "--defaults cannot be swept");
    /* Written down, since a sweep that lacks it goes by the first release's. */
    if (old->run_count == 0 && !s->shared.of[OPT_DEFAULTS])
        MV_TRY(copy_text("0.3", &s->shared.of[OPT_DEFAULTS], error));
    for (int id = 0; id < OPTION_COUNT; id++)
        if (s->shared.of[id] && strpbrk(s->shared.of[id], "\"\r\n"))
            return MV_REFUSE(error,
                             "--%s: a sweep cannot keep a name with a \" or a line end in it",
                             mv_options[id].name);
    return s->shared.of[OPT_SEED] ? MV_OK : draw_seed(s, error);
}

/* A shared option may not change, or the runs that exist would no longer be what it says. */
static mv_status check_unchanged(const mv_sweep *s, const mv_option_values *before, mv_error *error)
{
    mv_settings resolved;
    mv_stored_options stored = {0};
    mv_status status = mv_settings_resolve_experiment(before, &resolved, error);
    if (status == MV_OK)
        status = mv_stored_options_of(&resolved, &stored, error);
    for (int id = 0; status == MV_OK && id < OPTION_COUNT; id++) {
        const char
            *now = s->shared.of[id],
            *was = (mv_options[id].flags & OF_SWEEPS_ALONE ? before : &stored.values)->of[id].text;
        if (now && !(mv_options[id].flags & IS_BUDGET) && mv_settings_uses(&resolved, id) &&
            (!was || strcmp(now, was) != 0))
            status = MV_REFUSE(
                error, "%s was made with --%s %.60s, so it cannot go on with %.60s%s", s->folder,
                mv_options[id].name, was ? was : "left out", now,
                id == OPT_SEED ? "" : "; to sweep the option, give it more than one value");
    }
    mv_stored_options_free(&stored);
    mv_settings_free(&resolved);
    return status;
}

/* Each keeps its number, and gains its values of the options that are newly swept. */
static mv_status carry_over(const mv_sweep *old, mv_sweep *s, mv_error *error)
{
    const mv_option_id budget = budget_of(old);
    for (int i = 0, cell; i < old->cell_count; i++) {
        mv_option_values values = mv_sweep_cell_options(old, i);
        values.skip_vocabulary = values.skip_levels = true;
        MV_TRY(check_unchanged(s, &values, error));
        if (!s->is_swept[budget])
            values.of[budget].text = s->shared.of[budget];
        MV_TRY(mv_sweep_add_cell(s, &values, &cell, error));
        if (s->cells[cell].steps < old->cells[i].steps)
            return MV_REFUSE(error,
                             "%s has runs of %lld steps; --steps can extend them, but not cut them",
                             s->folder, (long long)old->cells[i].steps);
        if (s->cells[cell].generations < old->cells[i].generations)
            return MV_REFUSE(
                error,
                "%s has runs of %d generations; --%s can extend them, but not cut them to %d",
                s->folder, old->cells[i].generations, mv_options[budget].name,
                s->cells[cell].generations);
    }
    for (int i = 0; i < old->run_count; i++) {
        mv_sweep_run *run;
        MV_TRY(mv_sweep_add_run(s, old->runs[i].cell, old->runs[i].repeat, old->runs[i].file, &run,
                                error));
    }
    return MV_OK;
}

/* Swept options that are now left out take the combinations of values that they had. */
static mv_status add_left_out_axis(mv_sweep_grid *g, const mv_sweep *old, mv_error *error)
{
    if (old->cell_count == 0)
        return MV_OK;
    mv_axis *axis = &g->axes[g->axis_count];
    for (int id = 0; id < OPTION_COUNT; id++)
        axis->has[id] = old->is_swept[id] && !mv_grid_axis_of(g, id);
    g->axis_count++;
    for (int i = 0; i < old->cell_count; i++) {
        mv_option_texts row = {0};
        mv_status status = MV_OK;
        for (int id = 0; status == MV_OK && id < OPTION_COUNT; id++)
            if (axis->has[id])
                status = copy_text(old->cells[i].values.of[id], &row.of[id], error);
        if (status == MV_OK)
            status = mv_axis_add(axis, &row, error);
        mv_option_texts_free(&row);
        MV_TRY(status);
    }
    return MV_OK;
}

/* Reads the files that a cell names: its vocabulary, plug-ins and initial genomes. Only they tell a
 * genome's size, and so a run file's. */
static mv_status check_files(const mv_sweep *s, const mv_option_values *values, double *bytes,
                             mv_error *error)
{
    if (!values->of[OPT_START_FROM].text && !(mv_option_values_use(values) & MV_USES_SENSORS))
        return MV_OK;
    char kept[PATH_MAX];
    mv_sweep_path(s, SWEEP_KEPT_AGENTS, "", kept);
    mv_settings resolved;
    mv_option_values playing_nothing = *values;
    playing_nothing.skip_levels = true;
    mv_status status = mv_sweep_resolve(s, playing_nothing, &resolved, error);
    if (status == MV_OK)
        status = mv_initial_genomes_load(&resolved, kept, error);
    if (status == MV_OK)
        *bytes = mv_sweep_run_bytes(&resolved);
    mv_settings_free(&resolved);
    return status;
}

static void blame_cell(const mv_sweep *s, const mv_option_values *values, mv_error *error)
{
    char cell[256] = "";
    for (int id = 0; id < OPTION_COUNT; id++) {
        const size_t used = strlen(cell);
        if (s->is_swept[id] && values->of[id].text)
            snprintf(cell + used, sizeof cell - used, " --%s %.40s", mv_options[id].name,
                     values->of[id].text);
    }
    if (*cell)
        mv_error_prefix(error, "in the cell%s", cell);
}

/* A left-out option has no value in the rows that came from a genome with no use for it. For a
 * genome that has a use for it, such a row is no request for the default. */
static bool mixes_genomes(const mv_sweep_grid *g, const bool *is_by_genome,
                          const mv_option_values *values)
{
    mv_option_values gaps = {.of[OPT_GENOME] = values->of[OPT_GENOME],
                             .of[OPT_STRATEGY] = values->of[OPT_STRATEGY]};
    for (int id = 0; id < OPTION_COUNT; id++)
        if (is_by_genome[id] && g->axes[g->axis_count - 1].has[id] && !values->of[id].text)
            gaps.of[id].text = "";
    mv_drop_unused_options(&gaps);
    for (int id = 0; id < OPTION_COUNT; id++)
        if (is_by_genome[id] && gaps.of[id].text)
            return true;
    return false;
}

static mv_status add_grid(const mv_sweep_grid *g, int repeats, const mv_sweep *old, mv_sweep *s,
                          mv_error *error)
{
    if (mv_grid_size(g) * repeats > SWEEP_MOST_RUNS)
        return MV_REFUSE(error, "%.0f cells and --repeats %d make more than the limit of %d runs",
                         mv_grid_size(g), repeats, SWEEP_MOST_RUNS);
    bool is_used[OPTION_COUNT] = {0}, is_by_genome[OPTION_COUNT] = {0};
    for (int i = 0; i < old->cell_count; i++)
        for (int id = 0; id < OPTION_COUNT; id++)
            is_by_genome[id] |= mv_options[id].needs && old->cells[i].values.of[id] &&
                                !(mv_options[id].flags & IF_SET);
    for (int i = 0, count = (int)mv_grid_size(g); i < count; i++) {
        mv_option_values values = {0};
        for (int id = 0; id < OPTION_COUNT; id++)
            values.of[id].text = s->shared.of[id];
        mv_grid_cell(g, i, &values);
        values.of[OPT_PLUGIN].text = s->plugins;
        if (mixes_genomes(g, is_by_genome, &values))
            continue;
        mv_drop_unused_options(&values);
        for (int id = 0; id < OPTION_COUNT; id++)
            is_used[id] |= values.of[id].text != NULL;
        int cell = 0;
        mv_status status = mv_sweep_add_cell(s, &values, &cell, error);
        if (status == MV_OK)
            status = check_files(s, &values, &s->cells[cell].bytes, error);
        if (status != MV_OK) {
            blame_cell(s, &values, error);
            return status;
        }
        for (int repeat = 0; repeat < repeats; repeat++) {
            mv_sweep_run *run;
            MV_TRY(mv_sweep_add_run(s, cell, repeat, NULL, &run, error));
            run->wanted = true;
        }
    }
    for (int id = 0; id < OPTION_COUNT; id++)
        if (!is_used[id] && mv_options[id].needs && mv_grid_axis_of(g, id) && !old->is_swept[id] &&
            !mv_grid_axis_of(g, id)->is_table)
            return MV_REFUSE(error, "no --%s of this sweep has a use for --%s",
                             !(mv_options[id].needs & ~MV_USES_OF_STRATEGIES) ? "strategy"
                                                                              : "genome",
                             mv_options[id].name);
    return MV_OK;
}

static mv_status merge(mv_sweep_grid *g, int repeats, mv_sweep *old, mv_sweep *s, mv_error *error)
{
    MV_TRY(mv_sweep_read_folder(old, error));
    MV_TRY(divide_options(g, old, s, error));
    MV_TRY(carry_over(old, s, error));
    MV_TRY(add_left_out_axis(g, old, error));
    int earlier_repeats = 1;
    for (int i = 0; i < old->run_count; i++)
        earlier_repeats = mv_max(earlier_repeats, old->runs[i].repeat + 1);
    return add_grid(g, repeats ? repeats : earlier_repeats, old, s, error);
}

mv_status mv_sweep_plan(const mv_sweep_grid *g, int repeats, mv_sweep *s, mv_error *error)
{
    mv_sweep old = {.folder = s->folder};
    mv_sweep_grid widened = *g; /* owns only the axis that it gains */
    const mv_status status = merge(&widened, repeats, &old, s, error);
    mv_axis_free(&widened.axes[g->axis_count]);
    mv_sweep_free(&old);
    return status;
}

/* In the manifest's order, on which all tasks agree. It lists a cell's repeats together, so each
 * share gets its part of the costly cells. */
void mv_sweep_keep_share(mv_sweep *s, int index, int shares)
{
    for (int i = 0, place = 0; i < s->run_count; i++)
        if (s->runs[i].wanted)
            s->runs[i].wanted = place++ % shares == index;
}
