#include "sweep/levels.h"

#include <unistd.h>

#include "config/levels.h"

/* Not named .h5, so that it is not taken for a run. */
static bool is_kept(const mv_sweep *s, const mv_option_values *values, char path[PATH_MAX])
{
    char name[32];
    snprintf(name, sizeof name, "levels-%012llx",
             (unsigned long long)(mv_levels_key(values) >> 16));
    mv_sweep_path(s, name, ".hdf", path);
    return access(path, F_OK) == 0;
}

void mv_sweep_recall_levels(const mv_sweep *s, mv_option_values *values, char path[PATH_MAX])
{
    if (!values->of[OPT_LEVELS].text || !is_kept(s, values, path))
        return;
    values->of[OPT_LEVELS].text = path;
    values->of[OPT_VALIDATION_LEVELS].text = values->of[OPT_TEST_LEVELS].text = NULL;
}

static mv_status read_once(const mv_sweep *s, int cell, const mv_listeners *listener,
                           mv_hash_index *seen, mv_error *error)
{
    char path[PATH_MAX];
    mv_option_values values = mv_sweep_cell_options(s, cell);
    if (!values.of[OPT_LEVELS].text)
        return MV_OK;
    int *times = mv_hash_index_at(seen, mv_levels_key(&values));
    if (!times)
        return MV_NO_MEMORY(error);
    if (++*times > 0 || is_kept(s, &values, path))
        return MV_OK;
    values.warn = listener ? listener->warn : NULL;
    values.warn_context = listener ? listener->warn_context : NULL;
    values.skip_vocabulary = true;
    mv_settings settings;
    mv_status status = mv_settings_resolve(&values, &settings, error);
    if (status == MV_OK && !listener)
        status = mv_levels_store(path, settings.experiment.task.levels, error);
    mv_settings_free(&settings);
    return status;
}

mv_status mv_sweep_read_levels(const mv_sweep *s, const mv_listeners *listener, mv_error *error)
{
    mv_hash_index seen = {0};
    mv_status status = MV_OK;
    for (const mv_sweep_run *run = s->runs; status == MV_OK && run < s->runs + s->run_count; run++)
        if (run->wanted)
            status = read_once(s, run->cell, listener, &seen, error);
    mv_hash_index_free(&seen);
    return status;
}
