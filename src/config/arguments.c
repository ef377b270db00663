#include "config/arguments.h"

#include <stdlib.h>

#include "base/text.h"
#include "config/stored_options.h"

enum { MOST_ASSIGNMENTS = 10000, LONGEST_NAME = 64 };

static bool copy_text(const char **text)
{
    return !*text || (*text = strdup(*text));
}

/* A shell leaves the ~ in --out=~/runs alone, and none reads an option file. */
static bool copy_value(mv_option_id id, const char **text)
{
    const mv_option_type type = mv_options[id].type;
    const char *home = getenv("HOME"), *given = *text;
    const bool is_path =
        id != OPT_KEYS && (type == TYPE_TEXT || type == TYPE_SEEDS || type == TYPE_GENOME);
    if (!is_path || !home || given[0] != '~' || (given[1] && given[1] != '/'))
        return copy_text(text);
    char *whole = malloc(strlen(home) + strlen(given));
    if (whole)
        sprintf(whole, "%s%s", home, given + 1);
    return (*text = whole);
}

static void free_texts(const struct mv_option_value *value)
{
    free((char *)value->text);
    free((char *)value->file);
    free((char *)value->contents);
}

/* Keeps a copy of the value, and puts that into `layer` unless it is NULL. */
static mv_status append(mv_arguments *a, mv_option_values *layer, mv_option_id id,
                        struct mv_option_value value, mv_error *error)
{
    if (a->assignment_count == MOST_ASSIGNMENTS)
        return MV_REFUSE(error, "more than the limit of %d options", MOST_ASSIGNMENTS);
    mv_assignment *more = realloc(a->assignments, ((size_t)a->assignment_count + 1) * sizeof *more);
    if (!more)
        return MV_NO_MEMORY(error);
    a->assignments = more;
    const int copied =
        copy_value(id, &value.text) + copy_text(&value.file) + copy_text(&value.contents);
    more[a->assignment_count++] = (mv_assignment){id, value};
    if (layer)
        layer->of[id] = value;
    return copied == 3 ? MV_OK : MV_NO_MEMORY(error);
}

static mv_status lengthen_list(mv_arguments *a, mv_option_values *layer, mv_option_id id,
                               struct mv_option_value value, mv_error *error)
{
    const char *earlier = layer->of[id].text;
    char *joined =
        copy_value(id, &value.text) ? malloc(strlen(earlier) + strlen(value.text) + 2) : NULL;
    if (joined)
        sprintf(joined, "%s,%s", earlier, value.text);
    free((char *)value.text);
    if (!joined)
        return MV_NO_MEMORY(error);
    mv_assignment *owner = a->assignments;
    while (owner->value.text != earlier)
        owner++;
    free((char *)earlier);
    owner->value.text = layer->of[id].text = joined;
    return MV_OK;
}

static mv_status assign(mv_arguments *a, mv_option_values *layer, mv_option_id id,
                        struct mv_option_value value, mv_error *error)
{
    /* Overriding is usual on a command line, but one file would be dropped in silence. */
    const char *earlier = layer->of[id].text;
    if (earlier && (mv_options[id].flags & NAMES_LEVELS) && a->command != FOR_SWEEP)
        return lengthen_list(a, layer, id, value, error);
    const bool may_repeat =
        id != OPT_CONFIG && id != OPT_PLUGIN &&
        (a->command == FOR_SWEEP ||
         (!value.file && id != OPT_START_FROM && id != OPT_SENSORS && id != OPT_WITHOUT_SENSORS));
    if (earlier && !may_repeat && strcmp(earlier, value.text) != 0)
        return MV_REFUSE(error, "--%s is given twice, as '%s' and '%s'", mv_options[id].name,
                         earlier, value.text);
    return append(a, layer, id, value, error);
}

static mv_status find_option(const char *start, size_t length, unsigned command, mv_option_id *id,
                             mv_error *error)
{
    char name[LONGEST_NAME];
    const size_t dashes = strspn(start, "-");
    snprintf(name, sizeof name, "%.*s", (int)(length - dashes), start + dashes);
    return mv_option_find(name, command, id, error);
}

static mv_status read_config_line(char *line, struct mv_option_value value, mv_option_values *layer,
                                  mv_arguments *a, mv_error *error)
{
    line += strspn(line, " \t");
    if (*line == '[')
        return MV_REFUSE(
            error, "an option file has no sections, so %s could only mislead; put a # before it",
            line);
    const size_t length = strcspn(line, "=:# \t");
    mv_option_id id;
    mv_error cause;
    if (find_option(line, length, a->command | FOR_FILES, &id, &cause) != MV_OK)
        return MV_REFUSE(error, "%s%s", cause.message, strchr(line, '=') ? "" : MV_TITLE_HINT);
    char *rest = line + length;
    rest += strspn(rest, " \t");
    /* A path such as run#1.h5 keeps its #, but mu = 5#note has a comment. */
    if (mv_options[id].type != TYPE_TEXT && !strchr(rest, '"'))
        rest[strcspn(rest, "#")] = '\0';
    value.text = mv_text_trim(rest + (*rest == '=' || *rest == ':'));
    if (id == OPT_CONFIG)
        return MV_REFUSE(error, "an option file cannot name another");
    if (!*value.text && mv_options[id].type != TYPE_FLAG)
        return MV_REFUSE(error, "%s needs a value", mv_options[id].name);
    if (!*value.text)
        value.text = "on";
    return assign(a, layer, id, value, error);
}

/* As INI and YAML files have them. */
static bool is_comment_or_marker(const char *line)
{
    line += strspn(line, " \t");
    return *line == ';' || !line[strspn(line, "- \t")];
}

mv_status mv_arguments_read_text(mv_arguments *a, char *text, const char *path, mv_error *error)
{
    mv_option_values layer = {0};
    mv_lines lines = mv_lines_of(text);
    lines.has_paths = true;
    for (char *line; (line = mv_lines_next(&lines));) {
        if (is_comment_or_marker(line))
            continue;
        const mv_status status = read_config_line(
            line, (struct mv_option_value){NULL, path, lines.number}, &layer, a, error);
        if (status != MV_OK) {
            mv_error_prefix(error, "%s:%d", path, lines.number);
            return status;
        }
    }
    mv_option_values_fall_back(&a->values, &layer);
    return MV_OK;
}

static mv_status read_option(char ***word, char **end, mv_option_values *layer, mv_arguments *a,
                             mv_error *error)
{
    const char *text = **word;
    const size_t length = strcspn(text, "=");
    mv_option_id id;
    MV_TRY(find_option(text, length, a->command, &id, error));
    const char *value = "on";
    if (text[length] == '=')
        value = text + length + 1;
    else if (mv_options[id].type != TYPE_FLAG)
        value = ++*word < end ? **word : NULL;
    if (!value || (value == **word && strncmp(value, "--", 2) == 0))
        return MV_REFUSE(error, "--%s needs a value", mv_options[id].name);
    return assign(a, layer, id, (struct mv_option_value){.text = value}, error);
}

static mv_status read_run_file(mv_arguments *a, const char *path, mv_error *error)
{
    if (a->command == FOR_SWEEP)
        return MV_REFUSE(error, "--config: a sweep takes an option file, and %s is a run", path);
    mv_run_reader *reader;
    MV_TRY(mv_run_reader_open(path, &reader, error));
    mv_stored_options stored = {0};
    mv_status status = mv_stored_options_read_checked(reader, path, &stored, error);
    if (status == MV_OK)
        status = mv_stored_options_point_to_run(&stored, path, error);
    const struct mv_option_value *given = a->values.of;
    const bool takes_vocabulary = (a->command & mv_options[OPT_GENOME].commands) &&
                                  !given[OPT_GENOME].text && !given[OPT_SENSORS].text &&
                                  !given[OPT_WITHOUT_SENSORS].text &&
                                  !given[OPT_VOCABULARY_FILE].text && !given[OPT_LAYERS].text;
    mv_option_values layer = {0};
    for (int id = 0; status == MV_OK && id < OPTION_COUNT; id++)
        if (stored.values.of[id].text &&
            !(given[OPT_LEVELS].text && (mv_options[id].flags & OF_GENERATOR)) &&
            (id == OPT_VOCABULARY ? takes_vocabulary : mv_options[id].commands & a->command))
            status = append(a, &layer, id, stored.values.of[id], error);
    mv_option_values_fall_back(&a->values, &layer);
    a->values.are_settled = true;
    mv_stored_options_free(&stored);
    mv_run_reader_close(reader);
    return status;
}

mv_status mv_arguments_read_file(mv_arguments *a, const char *path, mv_error *error)
{
    if (mv_is_run_path(path))
        return read_run_file(a, path, error);
    char *text;
    MV_TRY(mv_text_load(path, &text, error));
    const mv_status status = mv_arguments_read_text(a, text, path, error);
    free(text);
    return status;
}

mv_status mv_arguments_parse(mv_arguments *a, int *argc, char **argv, mv_error *error)
{
    mv_option_values layer = {0};
    int kept = 1;
    bool options_ended = false;
    for (char **word = argv + 1; word < argv + *argc; word++) {
        if (options_ended || (*word)[0] != '-')
            argv[kept++] = *word;
        else if (strcmp(*word, "--") == 0)
            options_ended = true;
        else
            MV_TRY(read_option(&word, argv + *argc, &layer, a, error));
    }
    *argc = kept;
    const char *path = layer.of[OPT_CONFIG].text;
    mv_option_values_fall_back(&layer, &a->values);
    layer.are_settled = a->values.are_settled;
    a->values = layer;
    return path ? mv_arguments_read_file(a, path, error) : MV_OK;
}

mv_status mv_arguments_set(mv_arguments *a, mv_option_id id, const char *text, mv_error *error)
{
    int kept = 0;
    for (int i = 0; i < a->assignment_count; i++) {
        if (a->assignments[i].id == id)
            free_texts(&a->assignments[i].value);
        else
            a->assignments[kept++] = a->assignments[i];
    }
    a->assignment_count = kept;
    a->values.of[id] = (struct mv_option_value){0};
    if (!text)
        return MV_OK;
    MV_TRY(append(a, &a->values, id, (struct mv_option_value){.text = text}, error));
    return id == OPT_CONFIG ? mv_arguments_read_file(a, a->values.of[id].text, error) : MV_OK;
}

mv_status mv_arguments_copy(const mv_arguments *a, mv_arguments *copy, mv_error *error)
{
    *copy = (mv_arguments){a->command, .values.are_settled = a->values.are_settled};
    for (int i = 0; i < a->assignment_count; i++) {
        const mv_assignment *each = &a->assignments[i];
        const bool in_force = each->value.text == a->values.of[each->id].text;
        MV_TRY(append(copy, in_force ? &copy->values : NULL, each->id, each->value, error));
    }
    return MV_OK;
}

void mv_arguments_free(mv_arguments *a)
{
    for (int i = 0; i < a->assignment_count; i++)
        free_texts(&a->assignments[i].value);
    free(a->assignments);
    *a = (mv_arguments){.command = a->command};
}

bool mv_same_source(const struct mv_option_value *a, const struct mv_option_value *b)
{
    return a->file && b->file ? strcmp(a->file, b->file) == 0 : a->file == b->file;
}
