#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for
                    // versionsort()
#include "config/levels.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/hash.h"
#include "base/text.h"
#include "config/values.h"
#include "level/legend.h"
#include "level/read.h"
#include "store/run_file.h"

typedef struct loader {
    mv_level_list *list;
    mv_level_part part;
    unsigned stand_ins;
    int with_stand_ins; /* levels */
    int first_with_one; /* its name, in the list's */
    bool is_for_2019;
    mv_mapping mapping;
    int count; /* of this part */
    /* These take the place of the list in a walk. */
    mv_level_sink sink;
    mv_fault_function *fault;
    mv_error *error;
} loader;

static mv_status add_text(void *context, const char *text, size_t size, const char *name,
                          mv_error *error)
{
    loader *l = context;
    l->count++;
    if (!l->list)
        return l->sink.take(l->sink.context, text, size, name, error);
    unsigned stand_ins = 0;
    const int first_letter = l->list->sizes.letters;
    MV_TRY(mv_level_read(text, size, name, l->is_for_2019, l->list, l->part, &stand_ins, error));
    if (stand_ins && l->with_stand_ins++ == 0)
        l->first_with_one = first_letter;
    l->stand_ins |= stand_ins;
    return MV_OK;
}

static mv_status unless_excused(loader *l, const char *name, mv_status status)
{
    if (status != MV_BAD_INPUT || !l->fault)
        return status;
    l->count++;
    return l->fault(l->sink.context, name, l->error);
}

static mv_status add_file(loader *l, const char *path)
{
    return unless_excused(
        l, path, mv_source_load(path, &l->mapping, (mv_level_sink){add_text, l}, l->error));
}

static int is_shown(const struct dirent *entry)
{
    return entry->d_name[0] != '.' && !mv_text_ends_with(entry->d_name, "~");
}

// NOLINTNEXTLINE(misc-no-recursion): a path's length bounds the depth
static mv_status add_folder(loader *l, const char *folder)
{
    struct dirent **entries;
    const int count = scandir(folder, &entries, is_shown, versionsort);
    if (count < 0)
        return MV_REFUSE(l->error, "%s: %s", folder, strerror(errno));
    mv_status status = MV_OK;
    for (int i = 0; i < count; free(entries[i++])) {
        char *path = NULL;
        struct stat file;
        if (status != MV_OK)
            continue;
        if (asprintf(&path, "%s%s%s", folder, mv_text_ends_with(folder, "/") ? "" : "/",
                     entries[i]->d_name) < 0) {
            status = MV_NO_MEMORY(l->error);
            continue;
        }
        if (stat(path, &file) != 0)
            status = MV_REFUSE(l->error, "%s: %s", path, strerror(errno));
        else if (S_ISDIR(file.st_mode))
            status = add_folder(l, path);
        else
            status = S_ISREG(file.st_mode) ? add_file(l, path)
                                           : MV_REFUSE(l->error, "%s: not a file", path);
        status = unless_excused(l, path, status);
        free(path);
    }
    free(entries);
    return status;
}

mv_status mv_levels_check_edition(const mv_level_list *list, bool is_for_2019, mv_error *error)
{
    if (!list || mv_level_list_is_for_2019(list) == is_for_2019)
        return MV_OK;
    return MV_REFUSE(error,
                     "the run's levels were read for edition %s; to play them in this one, give "
                     "--levels their own files",
                     is_for_2019 ? "2009 or 2010" : "2019");
}

static mv_status add_part_of(loader *l, const mv_level_list *list)
{
    MV_TRY(mv_levels_check_edition(list, l->is_for_2019, l->error));
    l->count += list->sizes.of_part[l->part];
    for (int i = 0; i < list->sizes.of_part[l->part]; i++) {
        const mv_level level = mv_level_list_at(list, mv_part_first_seed(l->part) + i);
        MV_TRY(mv_level_list_add(l->list, l->part, &level, l->error));
    }
    return MV_OK;
}

/* A run file gives its list of the same name. */
static mv_status add_path(loader *l, const char *path)
{
    const int before = l->count;
    struct stat file;
    if (!l->list && (mv_is_run_path(path) || access(path, F_OK) != 0))
        return MV_REFUSE(l->error, "%s: %s", path,
                         mv_is_run_path(path) ? "name the levels' own files, and not a run file"
                                              : strerror(errno));
    if (mv_is_run_path(path)) {
        const mv_level_list *stored;
        MV_TRY(mv_levels_load_stored(path, &stored, l->error));
        const mv_status status = add_part_of(l, stored);
        mv_level_list_release(stored);
        MV_TRY(status);
    } else {
        MV_TRY(stat(path, &file) == 0 && S_ISDIR(file.st_mode) ? add_folder(l, path)
                                                               : add_file(l, path));
    }
    return l->count > before ? MV_OK : MV_REFUSE(l->error, "%s holds no such levels", path);
}

/* Cuts the next path off a comma list. A comma is part of it if only so it names something. */
static const char *next_path(const char *rest, char path[PATH_MAX])
{
    const size_t shortest = strcspn(rest, ",");
    size_t length = shortest;
    for (; length < PATH_MAX; length += 1 + strcspn(rest + length + 1, ",")) {
        snprintf(path, PATH_MAX, "%.*s", (int)length, rest);
        if (access(path, F_OK) == 0)
            return rest + length + strspn(rest + length, ", ");
        if (!rest[length])
            break;
    }
    snprintf(path, PATH_MAX, "%.*s", (int)shortest, rest);
    return rest + shortest + strspn(rest + shortest, ", ");
}

bool mv_levels_are_in_memory(const char *value)
{
    return *value == *MV_LEVEL_ENTRY;
}

bool mv_levels_are_gone(const char *value)
{
    for (char path[PATH_MAX]; *value;) {
        value = next_path(value, path);
        if (access(path, F_OK) != 0)
            return true;
    }
    return false;
}

static mv_status add_entries(loader *l, const char *rest)
{
    while (*rest++) {
        const size_t size = strcspn(rest, MV_LEVEL_ENTRY),
                     head = strcspn(rest, MV_LEVEL_ENTRY "\n");
        char name[PATH_MAX];
        if (snprintf(name, sizeof name, "%.*s", (int)head, rest) == 0)
            snprintf(name, sizeof name, "level %d", l->count);
        MV_TRY(
            head == size
                ? add_path(l, name)
                : unless_excused(l, name,
                                 mv_source_read(rest + head + 1, size - head - 1, name, &l->mapping,
                                                (mv_level_sink){add_text, l}, l->error)));
        rest += size;
    }
    return MV_OK;
}

static mv_status add_value(loader *l, const char *value)
{
    l->count = 0;
    if (!*value)
        return MV_REFUSE(l->error, "--%s names no levels", mv_options[OPT_LEVELS + l->part].name);
    if (mv_levels_are_in_memory(value))
        return add_entries(l, value);
    for (char path[PATH_MAX]; *value;) {
        value = next_path(value, path);
        MV_TRY(add_path(l, path));
    }
    return MV_OK;
}

static void warn_of_stand_ins(const loader *l, const mv_option_values *listener)
{
    mv_error warning;
    mv_error_set(
        &warning,
        "%d of %d levels, first %s, have what this engine lacks%s%s%s%s; --edition 2019 has it",
        l->with_stand_ins, mv_level_list_count(&l->list->sizes), l->list->names + l->first_with_one,
        l->stand_ins & MV_NO_INVISIBLE_BLOCK ? "; invisible blocks are left out" : "",
        l->stand_ins & MV_NO_EXTRA_LIFE ? "; a brick holds a coin for an extra life" : "",
        l->stand_ins & MV_NO_SECOND_MUZZLE ? "; of a column's cannons only the lowest fires" : "",
        l->stand_ins & MV_NO_TOP_ROW ? "; the top row of 16 is left out" : "");
    if (l->stand_ins && listener->warn)
        listener->warn(listener->warn_context, warning.message);
}

typedef struct print {
    uint64_t hash;
    int32_t seed, part;
} print;

static int by_hash(const void *first, const void *second)
{
    const print *a = first, *b = second;
    return a->hash != b->hash ? (a->hash > b->hash) - (a->hash < b->hash)
                              : (a->seed > b->seed) - (a->seed < b->seed);
}

static mv_status check_tests_are_unseen(const mv_level_list *list, mv_error *error)
{
    const int count = mv_level_list_count(&list->sizes);
    if (list->sizes.of_part[MV_TEST] == 0)
        return MV_OK;
    print *prints = calloc((size_t)count, sizeof *prints), *next = prints;
    if (!prints)
        return MV_NO_MEMORY(error);
    for (int part = 0; part < MV_LEVEL_PARTS; part++) {
        for (int i = 0; i < list->sizes.of_part[part]; i++) {
            const mv_level level = mv_level_list_at(list, mv_part_first_seed(part) + i);
            *next++ = (print){mv_level_hash(&level), mv_part_first_seed(part) + i, part};
        }
    }
    qsort(prints, (size_t)count, sizeof *prints, by_hash);
    const print *example = NULL;
    int shared = 0;
    for (const print *p = prints; p + 1 < prints + count; p++)
        if (p->hash == p[1].hash && p->part != MV_TEST && p[1].part == MV_TEST && shared++ == 0)
            example = p;
    if (example)
        mv_error_set(error, "--test-levels must be unseen, but %s is %s of --%s (%d such in all)",
                     mv_level_list_at(list, example[1].seed).name,
                     mv_level_list_at(list, example->seed).name,
                     mv_options[OPT_LEVELS + example->part].name, shared);
    free(prints);
    return shared ? MV_BAD_INPUT : MV_OK;
}

/* A run file that is all of --levels brings its other lists too, unless they are given. */
static mv_status fill(loader *l, const mv_option_values *values, const mv_level_list *stored)
{
    const struct mv_option_value *of = &values->of[OPT_LEVELS];
    MV_TRY(mv_mapping_load(values->of[OPT_LEGEND].text, &l->mapping, l->error));
    for (l->part = 0; l->part < MV_LEVEL_PARTS; l->part++) {
        const bool is_stored = stored && (l->part == MV_TRAINING || !of[l->part].text);
        if (is_stored || of[l->part].text)
            MV_TRY(is_stored ? add_part_of(l, stored) : add_value(l, of[l->part].text));
    }
    if (!mv_level_list_seal(l->list))
        return MV_FAIL(l->error, "the levels make no sound list");
    warn_of_stand_ins(l, values);
    return check_tests_are_unseen(l->list, l->error);
}

static bool are_for_2019(const mv_option_values *values)
{
    mv_settings s = mv_settings_default();
    const char *edition = values->of[OPT_EDITION].text;
    return edition && mv_value_parse(OPT_EDITION, edition, &s, NULL) == MV_OK &&
           s.experiment.task.suite.edition == MV_EDITION_2019;
}

mv_status mv_levels_load(const mv_option_values *values, const mv_level_list **list,
                         mv_error *error)
{
    const char *training = values->of[OPT_LEVELS].text;
    const mv_level_list *stored = NULL;
    if (!mv_levels_are_in_memory(training) && access(training, F_OK) == 0 &&
        mv_is_run_path(training))
        MV_TRY(mv_levels_load_stored(training, &stored, error));
    *list = stored;
    if (stored && !values->of[OPT_VALIDATION_LEVELS].text && !values->of[OPT_TEST_LEVELS].text)
        return MV_OK;
    loader l = {mv_level_list_new(NULL), .is_for_2019 = are_for_2019(values), .error = error};
    const mv_status status = l.list ? fill(&l, values, stored) : MV_NO_MEMORY(error);
    mv_level_list_release(stored);
    if (status != MV_OK)
        mv_level_list_release(l.list);
    *list = status == MV_OK ? l.list : NULL;
    return status;
}

mv_status mv_levels_walk(const char *value, const char *legend, mv_level_sink sink,
                         mv_fault_function *fault, mv_error *error)
{
    loader l = {.sink = sink, .fault = fault, .error = error};
    MV_TRY(mv_mapping_load(legend, &l.mapping, error));
    return add_value(&l, value);
}

mv_status mv_levels_compare(const char *value, const char *legend, const mv_level_list *list,
                            mv_level_part part, bool *same, mv_error *error)
{
    loader l = {NULL, part, .is_for_2019 = mv_level_list_is_for_2019(list), .error = error};
    MV_TRY(mv_mapping_load(legend, &l.mapping, error));
    l.list = mv_level_list_new(NULL);
    const mv_status status = l.list ? add_value(&l, value) : MV_NO_MEMORY(error);
    *same = status == MV_OK && l.list->sizes.of_part[part] == list->sizes.of_part[part];
    for (int i = 0; *same && i < list->sizes.of_part[part]; i++) {
        const int32_t seed = mv_part_first_seed(part) + i;
        const mv_level given = mv_level_list_at(l.list, seed), kept = mv_level_list_at(list, seed);
        *same = mv_level_hash(&given) == mv_level_hash(&kept);
    }
    mv_level_list_release(l.list);
    return status;
}

uint64_t mv_levels_key(const mv_option_values *values)
{
    uint64_t key = 0;
    for (int id = OPT_LEVELS; id <= OPT_TEST_LEVELS; id++) {
        const char *text = values->of[id].text ? values->of[id].text : "";
        key = mv_hash_bytes(mv_hash_word(key, values->of[id].text != NULL), text, strlen(text));
    }
    const char *legend = values->of[OPT_LEGEND].text;
    key = legend ? mv_hash_bytes(key, legend, strlen(legend)) : key;
    return are_for_2019(values) ? mv_hash_word(key, MV_EDITION_2019) : key;
}
