#include "cli/arguments.h"

#include <stdlib.h>

#include "base/text.h"
#include "cli/values.h"

enum { MOST_ASSIGNMENTS = 10000, LONGEST_NAME = 64 };

static mv_status assign(arguments *a, unsigned command, option_values *layer, option_id id,
                        struct option_value value, mv_error *error)
{
    if (!a->assignments && !(a->assignments = calloc(MOST_ASSIGNMENTS, sizeof *a->assignments)))
        return MV_NO_MEMORY(error);
    if (a->assignment_count == MOST_ASSIGNMENTS)
        return MV_REFUSE(error, "more than the limit of %d options", MOST_ASSIGNMENTS);
    /* Overriding is usual on a command line, but one file would be dropped in silence. */
    const char *earlier = layer->of[id].text;
    const bool may_repeat =
        id != OPT_CONFIG && (command == FOR_SWEEP || (!value.file && id != OPT_START_FROM));
    if (earlier && !may_repeat && strcmp(earlier, value.text) != 0)
        return MV_REFUSE(error, "--%s is given twice, as '%s' and '%s'", options[id].name, earlier,
                         value.text);
    a->assignments[a->assignment_count++] = (assignment){id, value};
    layer->of[id] = value;
    return MV_OK;
}

static mv_status find_option(const char *start, size_t length, unsigned command, option_id *id,
                             mv_error *error)
{
    char name[LONGEST_NAME];
    const size_t dashes = strspn(start, "-");
    snprintf(name, sizeof name, "%.*s", (int)(length - dashes), start + dashes);
    return option_find(name, command, id, error);
}

static mv_status read_config_line(unsigned command, char *line, struct option_value value,
                                  option_values *layer, arguments *a, mv_error *error)
{
    line += strspn(line, " \t");
    const size_t length = strcspn(line, "=: \t");
    option_id id;
    MV_TRY(find_option(line, length, command, &id, error));
    char *rest = line + length;
    rest += strspn(rest, " \t");
    value.text = mv_text_trim(rest + (*rest == '=' || *rest == ':'));
    if (id == OPT_CONFIG)
        return MV_REFUSE(error, "an option file cannot name another");
    if (!*value.text && options[id].type != TYPE_FLAG)
        return MV_REFUSE(error, "%s needs a value", options[id].name);
    if (!*value.text)
        value.text = "on";
    return assign(a, command, layer, id, value, error);
}

/* Words with no '=' among them, that are not an option and its value, even mistyped. */
static bool is_title(const char *line)
{
    char name[LONGEST_NAME];
    line += strspn(line, " \t");
    snprintf(name, sizeof name, "%.*s", (int)strcspn(line, ": \t"), line);
    mv_suggestion suggestion = {.typed = name};
    for (int id = 0; id < OPTION_COUNT; id++)
        mv_suggestion_offer(&suggestion, options[id].name);
    int spaces = 0;
    for (const char *c = line; *c; c++)
        spaces += c[0] == ' ' && c[1] > ' ';
    const bool is_option = suggestion.best && (suggestion.distance == 0 || spaces < 2);
    return line[0] != '-' && !strchr(line, '=') && !is_option;
}

mv_status arguments_read_config(unsigned command, char *text, const char *path, arguments *a,
                                mv_error *error)
{
    option_values layer = {0};
    const int before = a->assignment_count;
    mv_lines lines = mv_lines_of(text);
    bool titled = false;
    for (char *line; (line = mv_lines_next(&lines));) {
        if (a->assignment_count == before && is_title(line)) {
            titled = true;
            continue;
        }
        const struct option_value place = {NULL, path, lines.number};
        const mv_status status = read_config_line(command, line, place, &layer, a, error);
        if (status != MV_OK) {
            mv_error_prefix(error, "%s:%d", path, lines.number);
            return status;
        }
    }
    if (titled && a->assignment_count == before)
        return MV_REFUSE(error, "%s: holds no 'name = value' lines", path);
    option_values_fall_back(&a->values, &layer);
    return MV_OK;
}

static mv_status read_option(unsigned command, char ***word, arguments *a, mv_error *error)
{
    const char *text = **word;
    const size_t length = strcspn(text, "=");
    option_id id;
    MV_TRY(find_option(text, length, command, &id, error));
    const char *value = "on";
    if (text[length] == '=')
        value = text + length + 1;
    else if (options[id].type != TYPE_FLAG)
        value = *++*word;
    if (!value || (value == **word && strncmp(value, "--", 2) == 0))
        return MV_REFUSE(error, "--%s needs a value", options[id].name);
    return assign(a, command, &a->values, id, (struct option_value){.text = value}, error);
}

static char *quoted_command_line(int argc, char **argv)
{
    char *text = NULL;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    if (!file)
        return NULL;
    fputs("marevo", file);
    for (int i = 1; i < argc; i++) {
        fputc(' ', file);
        print_shell_word(argv[i], file);
    }
    fclose(file);
    return text;
}

mv_status arguments_parse(unsigned command, int argc, char **argv, arguments *a, mv_error *error)
{
    *a = (arguments){
        .operands = calloc((size_t)argc, sizeof *a->operands),
        .command_line = quoted_command_line(argc, argv),
    };
    if (!a->operands || !a->command_line)
        return MV_NO_MEMORY(error);

    bool options_ended = false;
    for (char **word = argv + 2; *word; word++) {
        if (options_ended || (*word)[0] != '-')
            a->operands[a->operand_count++] = *word;
        else if (strcmp(*word, "--") == 0)
            options_ended = true;
        else
            MV_TRY(read_option(command, &word, a, error));
    }
    const char *path = a->values.of[OPT_CONFIG].text;
    if (!path)
        return MV_OK;
    MV_TRY(mv_text_load(path, &a->config_text, error));
    return arguments_read_config(command, a->config_text, path, a, error);
}

void arguments_free(arguments *a)
{
    free(a->assignments);
    free(a->operands);
    free(a->command_line);
    free(a->config_text);
    *a = (arguments){0};
}
