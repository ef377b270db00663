#include "sweep/sweep.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/text.h"
#include "config/stored_options.h"
#include "config/values.h"

enum { HASH_SLOTS = 1 << 18, LONGEST_STEM = 160, LONGEST_NAMED_VALUE = 32 };

struct hash_slot {
    uint64_t hash;
    int number;
    bool used;
};

int *mv_hash_index_at(mv_hash_index *index, uint64_t hash)
{
    if (!index->slots && !(index->slots = calloc(HASH_SLOTS, sizeof *index->slots)))
        return NULL;
    size_t at = hash % HASH_SLOTS;
    while (index->slots[at].used && index->slots[at].hash != hash)
        at = (at + 1) % HASH_SLOTS;
    if (!index->slots[at].used)
        index->slots[at] = (struct hash_slot){hash, -1, true};
    return &index->slots[at].number;
}

void mv_hash_index_free(mv_hash_index *index)
{
    free(index->slots);
    index->slots = NULL;
}

uint64_t mv_hash_text(uint64_t hash, const char *text)
{
    return text ? mv_hash_bytes(hash, text, strlen(text)) : mv_hash_word(hash, 0);
}

void mv_option_texts_free(mv_option_texts *texts)
{
    for (int id = 0; id < OPTION_COUNT; id++)
        free(texts->of[id]);
    *texts = (mv_option_texts){0};
}

void mv_sweep_free(mv_sweep *s)
{
    for (int i = 0; i < s->cell_count; i++)
        mv_option_texts_free(&s->cells[i].values);
    for (int i = 0; i < s->run_count; i++)
        free(s->runs[i].file);
    free(s->cells);
    free(s->runs);
    mv_option_texts_free(&s->shared);
    mv_hash_index_free(&s->cells_by_experiment);
    mv_hash_index_free(&s->runs_by_cell_and_repeat);
    *s = (mv_sweep){.folder = s->folder, .plugins = s->plugins};
}

void mv_drop_unused_options(mv_option_values *values)
{
    const unsigned uses = mv_option_values_use(values);
    for (int id = 0; id < OPTION_COUNT; id++)
        if (mv_options[id].needs & ~uses)
            values->of[id].text = NULL;
}

mv_option_values mv_sweep_cell_options(const mv_sweep *s, int cell)
{
    mv_option_values values = {.are_settled = true};
    for (int id = 0; id < OPTION_COUNT; id++)
        values.of[id].text = s->is_swept[id] ? s->cells[cell].values.of[id] : s->shared.of[id];
    values.of[OPT_PLUGIN].text = s->plugins;
    mv_drop_unused_options(&values);
    return values;
}

int64_t mv_sweep_repeat_seed(const mv_sweep *s, int repeat)
{
    int64_t seed = 0;
    mv_text_integer(s->shared.of[OPT_SEED], &seed);
    return (int64_t)(mv_random_derive((uint64_t)seed, repeat, MV_FOR_REPEATS) & SHORT_SEED_MASK);
}

void mv_sweep_path(const mv_sweep *s, const char *file, const char *ending, char path[PATH_MAX])
{
    const size_t length = strlen(s->folder);
    snprintf(path, PATH_MAX, "%s%s%s%s", s->folder,
             length && s->folder[length - 1] == '/' ? "" : "/", file, ending);
}

static mv_status refuse_size(mv_error *error)
{
    return MV_REFUSE(error, "the sweep would have more than the limit of %d runs", SWEEP_MOST_RUNS);
}

double mv_sweep_run_bytes(const mv_settings *resolved)
{
    return mv_run_plan_bytes(&(mv_run_plan){&resolved->experiment, resolved->generations,
                                            .save_population = resolved->save_population});
}

/* Cells are the same if their runs would be, however their options were spelled or implied. */
static mv_status find_or_keep(mv_sweep *s, const mv_settings *resolved, mv_stored_options *stored,
                              int *cell, mv_error *error)
{
    uint64_t hash = 0;
    for (int id = 0; id < OPTION_COUNT; id++)
        hash = mv_hash_text(hash, stored->values.of[id].text);
    /* Pages that are never reached cost nothing. */
    if (!s->cells)
        s->cells = calloc(SWEEP_MOST_RUNS, sizeof *s->cells);
    int *number = mv_hash_index_at(&s->cells_by_experiment, hash);
    if (!number || !s->cells)
        return MV_NO_MEMORY(error);
    if (*number < 0) {
        if (s->cell_count == SWEEP_MOST_RUNS)
            return refuse_size(error);
        *number = s->cell_count++;
        mv_sweep_cell *kept = &s->cells[*number];
        kept->generations = resolved->steps ? 0 : resolved->generations;
        kept->steps = resolved->steps;
        for (int id = 0; id < OPTION_COUNT; id++)
            if (id != OPT_SUITE && (mv_options[id].flags & (OF_SUITE | NAMES_LEVELS)))
                kept->suite = mv_hash_text(kept->suite, stored->values.of[id].text);
        kept->bytes = mv_sweep_run_bytes(resolved);
        for (int id = 0; id < OPTION_COUNT; id++) {
            if (!s->is_swept[id])
                continue;
            kept->values.of[id] = (char *)stored->values.of[id].text;
            stored->values.of[id].text = NULL;
        }
    }
    *cell = *number;
    return MV_OK;
}

mv_status mv_sweep_add_cell(mv_sweep *s, const mv_option_values *values, int *cell, mv_error *error)
{
    mv_option_values used = *values;
    used.are_settled = used.skip_vocabulary = used.skip_levels = true;
    mv_drop_unused_options(&used);
    mv_settings resolved;
    mv_stored_options stored = {0};
    mv_status status = mv_settings_resolve_experiment(&used, &resolved, error);
    if (status == MV_OK)
        status = mv_stored_options_of(&resolved, &stored, error);
    if (status == MV_OK)
        status = find_or_keep(s, &resolved, &stored, cell, error);
    mv_stored_options_free(&stored);
    mv_settings_free(&resolved);
    return status;
}

/* Such as "mu=5_mutation=0.1_repeat=0.h5". Where a value cannot be spelled out, a hash keeps
 * names apart. */
static char *name_run(const mv_sweep *s, int cell, int repeat)
{
    char name[LONGEST_STEM + 2 * LONGEST_NAMED_VALUE + 64];
    int length = 0;
    uint64_t hash = 0;
    bool exact = true;
    for (int id = 0; id < OPTION_COUNT; id++) {
        const char *text = s->cells[cell].values.of[id];
        if (!text)
            continue;
        hash = mv_hash_text(mv_hash_text(hash, mv_options[id].name), text);
        exact &= length < LONGEST_STEM && strlen(text) <= LONGEST_NAMED_VALUE &&
                 mv_options[id].type != TYPE_TEXT && (id != OPT_GENOME || !mv_genome_is_file(text));
        if (length >= LONGEST_STEM)
            continue;
        const char *slash = strrchr(text, '/');
        text = slash ? slash + 1 : text;
        length += sprintf(name + length, "%s=", mv_options[id].name);
        for (int i = 0; text[i] && i < LONGEST_NAMED_VALUE; i++)
            name[length++] =
                (char)(isalnum((unsigned char)text[i]) || strchr(".-", text[i]) ? text[i] : '+');
        name[length++] = '_';
    }
    if (!exact)
        length += sprintf(name + length, "%012llx_", (unsigned long long)(hash >> 16));
    sprintf(name + length, "repeat=%d.h5", repeat);
    return strdup(name);
}

mv_status mv_sweep_add_run(mv_sweep *s, int cell, int repeat, const char *file, mv_sweep_run **run,
                           mv_error *error)
{
    if (!s->runs)
        s->runs = calloc(SWEEP_MOST_RUNS, sizeof *s->runs);
    int *number = mv_hash_index_at(&s->runs_by_cell_and_repeat,
                                   mv_hash_word(0, (uint64_t)cell << 32 | (uint64_t)repeat));
    if (!number || !s->runs)
        return MV_NO_MEMORY(error);
    if (*number < 0) {
        if (s->run_count == SWEEP_MOST_RUNS)
            return refuse_size(error);
        char *name = file ? strdup(file) : name_run(s, cell, repeat);
        if (!name)
            return MV_NO_MEMORY(error);
        *number = s->run_count++;
        s->runs[*number] = (mv_sweep_run){name, cell, repeat, false};
    }
    *run = &s->runs[*number];
    return MV_OK;
}
