#include "config/seeds.h"

#include <gsl/gsl_sort_long.h>
#include <math.h>
#include <stdlib.h>

#include "base/csv.h"
#include "base/text.h"
#include "base/util.h"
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

/* Spreadsheets and NumPy also write 1003.0 and 1.003e+03. But 2.1e+09 may have lost digits. */
static bool is_exact_whole(const char *text, int64_t *value)
{
    double real;
    if (!mv_text_real(text, &real) || real != floor(real) || fabs(real) > INT32_MAX ||
        mv_text_ends_with(text, ".000"))
        return false;
    *value = (int64_t)real;
    const int digits = (int)strcspn(text, "eE") - 1;
    return !strchr(text, '.') || digits >= snprintf(NULL, 0, "%lld", (long long)*value);
}

static mv_status parse_seed(const char *text, int64_t *seed, mv_error *error)
{
    if (!(mv_text_integer(text, seed) || is_exact_whole(text, seed)) || *seed < INT32_MIN ||
        *seed > INT32_MAX)
        return MV_REFUSE(error, "'%s' is not a seed: a whole number from %d to %d, or a range A..B",
                         text, INT32_MIN, INT32_MAX);
    /* Taking 1,000 for the seeds 1 and 0 would be a silent misreading. */
    if (text[0] == '0' && strlen(text) == 3 && !strchr(text, '.'))
        return MV_REFUSE(error, "'%s' looks like thousands; write a seed with no separators", text);
    return MV_OK;
}

static mv_status add_line(char *line, mv_seed_list *list, mv_error *error)
{
    for (const char *quote = line; (quote = strchr(quote, '"')); quote += *quote != '\0') {
        const size_t length = strcspn(++quote, "\"");
        if (memchr(quote, ',', length))
            return MV_REFUSE(
                error, "\"%.*s\" may be one number or several; write seeds with no comma in quotes",
                (int)length, quote);
        quote += length;
    }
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

/* Such as 1,234 or 12,345,678, between other separators. */
static mv_status refuse_thousands(const char *line, mv_error *error)
{
    static const char digits[] = "0123456789";
    while (*(line += strcspn(line, digits))) {
        const char *start = line, *head_end = line += strspn(line, digits);
        while (*line == ',' && strspn(line + 1, digits) == 3)
            line += 4;
        const bool goes_on = *line == ',' && strspn(line + 1, digits) > 0;
        if (head_end - start <= 3 && line > head_end && !goes_on)
            return MV_REFUSE(error,
                             "%.*s may be one number or several; write thousands with no comma, or "
                             "several seeds under the header 'seeds'",
                             (int)(line - start), start);
        line += strspn(line, ",0123456789");
    }
    return MV_OK;
}

static bool is_numbers(const char *line)
{
    return !line[strspn(line, "0123456789+-.eE,; \t\"")];
}

/* The one column that is named for seeds, or -1. */
static int seed_column(const mv_csv_row *header)
{
    static const char *const names[] = {"seed",        "seeds",      "level-seed",
                                        "level-seeds", "level seed", "level seeds"};
    if (header->count == 2 && !*header->fields[0] && strcmp(header->fields[1], "0") == 0)
        return 1; /* pandas, of a column with no name */
    int found = -1, count = 0;
    for (int column = 0; column < header->count; column++) {
        for (int i = 0; i < MV_COUNT(names); i++) {
            if (mv_text_same(header->fields[column], names[i])) {
                found = column;
                count++;
            }
        }
    }
    return count == 1 ? found : -1;
}

static int likeness(mv_csv_row *row)
{
    if (row->count == 1) {
        char *only = row->fields[0];
        only[strcspn(only, "#")] = '\0';
        if (strcmp(only, ",0") != 0 && strpbrk(only, "0123456789") && is_numbers(only))
            return -1;
    }
    return seed_column(row) >= 0;
}

static mv_status add_column(mv_csv_reader *reader, mv_csv_row *row, mv_seed_list *list,
                            mv_error *error)
{
    const int column = seed_column(row), width = row->count;
    if (column > 0 && *row->fields[0])
        reader->hash = MV_HASH_IS_UNCLEAR;
    for (;;) {
        MV_TRY(mv_csv_read_under(reader, width, row, error));
        if (row->count == 0)
            return MV_OK;
        int64_t seed;
        MV_TRY(parse_seed(row->fields[column], &seed, error));
        MV_TRY(add_range(list, seed, seed, error));
    }
}

/* `header` is the name of the one column, or NULL. */
static mv_status add_lines(mv_lines *lines, const char *header, mv_seed_list *list, mv_error *error)
{
    int rows = 0, numbered_rows = 0;
    for (char *line; (line = mv_lines_next(lines)); rows++) {
        if (!header && rows == 0 && !is_numbers(line))
            return MV_REFUSE(error,
                             "'%.80s' is neither seeds nor a header with one column named "
                             "'seed'" MV_TITLE_HINT,
                             line);
        if (!header)
            MV_TRY(refuse_thousands(line, error));
        const int first = list->count;
        const bool has_range = strstr(line, "..");
        MV_TRY(add_line(line, list, error));
        const bool has_several = !has_range && list->count > first + 1;
        if (has_several && header && mv_text_ends_with(header, "seed"))
            return MV_REFUSE(error, "several cells under a header of one; name it 'seeds' if all "
                                    "are seeds, and write no thousands separator");
        numbered_rows += has_several && list->seeds[first] == rows + (list->seeds[0] == 1);
    }
    if (!header && rows > 1 && numbered_rows == rows)
        return MV_REFUSE(error, "the first column may number the rows; add a header that names one "
                                "column 'seed', or the line 'seeds' if all are");
    return MV_OK;
}

mv_status mv_seeds_read(char *text, const char *path, mv_seed_list *list, mv_error *error)
{
    mv_csv_reader reader;
    mv_csv_row row = {0};
    const bool has_header = mv_csv_find_header(text, likeness, &reader);
    mv_status status = has_header ? mv_csv_read(&reader, &row, error) : MV_OK;
    mv_lines lines = {reader.rest, reader.lines_read};
    const bool is_table = row.count > 1;
    if (status == MV_OK && is_table)
        status = add_column(&reader, &row, list, error);
    else if (status == MV_OK)
        status = add_lines(&lines, has_header ? row.fields[0] : NULL, list, error);
    if (status != MV_OK)
        mv_error_prefix(error, "%s:%d", path, is_table ? row.line : lines.number);
    return status;
}

static mv_status add_text_file(const char *path, mv_seed_list *list, mv_error *error)
{
    char *text;
    MV_TRY(mv_text_load(path, &text, error));
    const mv_status status = mv_seeds_read(text, path, list, error);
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
        status = mv_is_run_path(text) ? add_run_file(text, list, error)
                                      : add_text_file(text, list, error);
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

mv_status mv_seeds_for_scoring(const mv_settings *s, bool to_choose_by, mv_seed_list *list,
                               mv_error *error)
{
    const mv_level_list *levels = s->experiment.task.levels;
    if (s->experiment.level_seeds.count > 0)
        return add_first_of_each(&s->experiment.level_seeds, list, error);
    if (levels && s->is_set[OPT_LEVEL_SEED])
        return add_range(list, s->level_seed, s->level_seed, error);
    mv_seed_range seeds =
        to_choose_by ? (mv_seed_range){MV_FIRST_VALIDATION_SEED, mv_validation_count(levels)}
                     : mv_test_seeds(levels);
    if (levels && levels->sizes.of_part[to_choose_by ? MV_VALIDATION : MV_TEST] == 0)
        seeds = (mv_seed_range){0, levels->sizes.of_part[MV_TRAINING]};
    return add_range(list, seeds.first, seeds.first + seeds.count - 1, error);
}
