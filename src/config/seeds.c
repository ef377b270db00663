#include "config/seeds.h"

#include <gsl/gsl_sort_long.h>
#include <stdlib.h>

#include "base/text.h"
#include "store/run_file.h"

static const char no_list[] = "drawn";
static const char separators[] = " \t,;\"";

/* Room doubles whenever the count reaches a power of two. */
static mv_status add_range(mv_seed_list *list, int64_t first, int64_t last, mv_error *error)
{
    if (last - first >= MV_MAX_SEEDS - list->count)
        return MV_REFUSE(error, "more than the limit of %d seeds", MV_MAX_SEEDS);
    for (int64_t seed = first; seed <= last; seed++) {
        if ((list->count & (list->count - 1)) == 0) {
            int32_t *larger = realloc(list->seeds, (2 * (size_t)list->count + 1) * sizeof *larger);
            if (!larger)
                return MV_NO_MEMORY(error);
            list->seeds = larger;
        }
        list->seeds[list->count++] = (int32_t)seed;
    }
    return MV_OK;
}

static mv_status parse_seed(const char *text, int64_t *seed, mv_error *error)
{
    if (!mv_text_integer(text, seed) || *seed < INT32_MIN || *seed > INT32_MAX)
        return MV_REFUSE(error, "'%s' is not a seed: a whole number from %d to %d, or a range A..B",
                         text, INT32_MIN, INT32_MAX);
    /* Taking 1,000 for the seeds 1 and 0 would be a silent misreading. */
    if (text[0] == '0' && strlen(text) == 3)
        return MV_REFUSE(error, "'%s' looks like thousands; write a seed with no separators", text);
    return MV_OK;
}

static mv_status add_line(char *line, mv_seed_list *list, mv_error *error)
{
    for (char *word; (word = mv_text_word(&line, separators));) {
        char *dots = strstr(word, "..");
        if (dots)
            *dots = '\0';
        int64_t first, last;
        MV_TRY(parse_seed(word, &first, error));
        MV_TRY(parse_seed(dots ? dots + 2 : word, &last, error));
        if (last < first)
            return MV_REFUSE(error, "the range %s..%lld runs backwards", word, (long long)last);
        MV_TRY(add_range(list, first, last, error));
    }
    return MV_OK;
}

static bool is_row_of_cells(const char *line)
{
    line += strspn(line, separators);
    line += strcspn(line, ",;\t");
    return line[strspn(line, separators)] != '\0';
}

static mv_status add_text_file(const char *path, mv_seed_list *list, mv_error *error)
{
    char *text;
    MV_TRY(mv_text_load(path, &text, error));
    mv_status status = MV_OK;
    mv_lines lines = mv_lines_of(text);
    /* Under a heading of several cells, numbers side by side are columns, and only one is seeds. */
    bool has_columns = false;
    for (char *line; status == MV_OK && (line = mv_lines_next(&lines));) {
        if (list->count == 0 && mv_text_is_title(line))
            has_columns = is_row_of_cells(line);
        else if (has_columns && is_row_of_cells(line))
            status = MV_REFUSE(error, "a table of several columns; keep only that of the seeds");
        else
            status = add_line(line, list, error);
    }
    if (status != MV_OK)
        mv_error_prefix(error, "%s:%d", path, lines.number);
    free(text);
    return status;
}

static mv_status add_run_file(const char *path, mv_seed_list *list, mv_error *error)
{
    mv_run_reader *reader;
    MV_TRY(mv_run_reader_open(path, &reader, error));
    const mv_run_facts *facts = mv_run_reader_facts(reader);
    mv_generation row;
    mv_status status = mv_generation_init(&row, &facts->shape, error);
    for (int i = 0; status == MV_OK && i < facts->generations_done; i++) {
        status = mv_run_reader_generation(reader, i, &row, error);
        for (int k = 0; status == MV_OK && k < facts->shape.seeds; k++)
            status = add_range(list, row.level_seeds[k], row.level_seeds[k], error);
    }
    mv_generation_free(&row);
    mv_run_reader_close(reader);
    return status;
}

mv_status mv_seeds_parse(const char *text, mv_seed_list *list, mv_error *error)
{
    list->count = 0;
    if (mv_text_same(text, no_list))
        return MV_OK;
    mv_status status;
    if (text[strspn(text, "0123456789+-.,; \t")] == '\0') {
        char *copy = strdup(text);
        status = copy ? add_line(copy, list, error) : MV_NO_MEMORY(error);
        free(copy);
    } else {
        status = (mv_is_run_path(text) ? add_run_file : add_text_file)(text, list, error);
    }
    if (status == MV_OK && list->count == 0)
        return MV_REFUSE(error, "'%s' holds no seeds", text);
    return status;
}

void mv_seeds_print(const mv_seed_list *list, FILE *file)
{
    if (list->count == 0)
        fputs(no_list, file);
    for (int first = 0, last = 0; first < list->count; first = ++last) {
        while (last + 1 < list->count && list->seeds[last + 1] == (int64_t)list->seeds[last] + 1)
            last++;
        fprintf(file, "%s%d", first ? "," : "", list->seeds[first]);
        if (last > first)
            fprintf(file, "..%d", list->seeds[last]);
    }
}

static mv_status add_first_of_each(const mv_seed_list *given, mv_seed_list *list, mv_error *error)
{
    /* Sorted by seed and then by place, the first of each run is the one to keep. */
    const size_t count = (size_t)given->count;
    long *keys = calloc(count, sizeof *keys);
    bool *first = calloc(count, sizeof *first);
    mv_status status = keys && first ? MV_OK : MV_NO_MEMORY(error);
    for (size_t i = 0; status == MV_OK && i < count; i++)
        keys[i] = (long)(uint32_t)given->seeds[i] * MV_MAX_SEEDS + (long)i;
    if (status == MV_OK)
        gsl_sort_long(keys, 1, count);
    for (size_t i = 0; status == MV_OK && i < count; i++)
        first[keys[i] % MV_MAX_SEEDS] =
            i == 0 || keys[i] / MV_MAX_SEEDS != keys[i - 1] / MV_MAX_SEEDS;
    for (size_t i = 0; status == MV_OK && i < count; i++)
        if (first[i])
            status = add_range(list, given->seeds[i], given->seeds[i], error);
    free(keys);
    free(first);
    return status;
}

mv_status mv_seeds_for_scoring(const mv_seed_list *given, bool to_choose_by, mv_seed_list *list,
                               mv_error *error)
{
    if (given->count > 0)
        return add_first_of_each(given, list, error);
    if (to_choose_by)
        return add_range(list, MV_FIRST_VALIDATION_SEED,
                         MV_FIRST_VALIDATION_SEED + MV_VALIDATION_SEEDS - 1, error);
    return add_range(list, MV_FIRST_TEST_SEED, MV_FIRST_TEST_SEED + MV_TEST_SEEDS - 1, error);
}
