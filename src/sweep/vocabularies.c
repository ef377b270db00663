#include "sweep/vocabularies.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/disk.h"
#include "base/text.h"

/* False for a cell that has no vocabulary. */
static bool find_path(const mv_sweep *s, const mv_option_values *values, char path[PATH_MAX])
{
    uint64_t hash = 0;
    for (int id = OPT_GENOME; id < OPT_VOCABULARY; id++)
        hash = mv_hash_text(hash, values->of[id].text);
    /* These came later, and leave the names in earlier sweeps as they were. */
    for (int id = OPT_VOCABULARY_FILE; id <= OPT_LAYERS; id++)
        if (values->of[id].text)
            hash = mv_hash_text(mv_hash_text(hash, mv_options[id].name), values->of[id].text);
    char name[32];
    snprintf(name, sizeof name, "vocabulary-%012llx", (unsigned long long)(hash >> 16));
    mv_sweep_path(s, name, ".txt", path);
    return mv_option_values_use(values) & MV_USES_SENSORS;
}

mv_status mv_sweep_recall_vocabulary(const mv_sweep *s, mv_option_values *values, char **text,
                                     mv_error *error)
{
    char path[PATH_MAX];
    *text = NULL;
    if (find_path(s, values, path) && access(path, F_OK) == 0)
        MV_TRY(mv_text_load(path, text, error));
    values->of[OPT_VOCABULARY].text = *text;
    return MV_OK;
}

mv_status mv_sweep_resolve(const mv_sweep *s, mv_option_values values, mv_settings *settings,
                           mv_error *error)
{
    char *text;
    *settings = mv_settings_default();
    MV_TRY(mv_sweep_recall_vocabulary(s, &values, &text, error));
    const mv_status status = mv_settings_resolve_experiment(&values, settings, error);
    free(text);
    MV_TRY(status);
    return mv_encoding_check_playable(settings->experiment.task.encoding, error);
}

mv_status mv_sweep_keep_vocabularies(const mv_sweep *s, mv_error *error)
{
    for (const mv_sweep_run *run = s->runs; run < s->runs + s->run_count; run++) {
        char path[PATH_MAX];
        mv_option_values values = mv_sweep_cell_options(s, run->cell);
        values.skip_levels = true;
        if (!run->wanted || !find_path(s, &values, path) || access(path, F_OK) == 0)
            continue;
        mv_settings settings;
        mv_status status = mv_settings_resolve_experiment(&values, &settings, error);
        if (status == MV_OK)
            status = mv_disk_replace(path, settings.vocabulary, strlen(settings.vocabulary), error);
        mv_settings_free(&settings);
        MV_TRY(status);
    }
    return MV_OK;
}
