#include "genome/rule_text.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "base/util.h"
#include "genome/keys.h"
#include "genome/registry.h"
#include "genome/vocabulary.h"

enum { MOST_FIELDS = 64, LONGEST_LINE = 4096, BLANK_COLUMN = -1 };
static const char word_separators[] = " \t,;|+\"";

/* What the header tells, or the first rule where there is no header. */
typedef struct layout {
    const mv_encoding *encoding;
    char separator;              /* of fields; ' ' for any run of white space */
    int width;                   /* fields before the action */
    int conditions[MOST_FIELDS]; /* the condition in each of them, or BLANK_COLUMN */
} layout;

/* A line to cut up, which leaves the original for another try. */
typedef struct cursor {
    char text[LONGEST_LINE];
    char *rest;
} cursor;

static void cursor_start(cursor *c, const char *line)
{
    snprintf(c->text, sizeof c->text, "%s", line);
    c->rest = c->text;
}

/* NULL at the end of the line. Only a spreadsheet's separators can enclose an empty field. */
static char *next_field(cursor *c, char separator)
{
    if (separator == ' ')
        return mv_text_word(&c->rest, " \t|");
    if (!*c->rest)
        return NULL;
    char *field = c->rest;
    char *end = field + strcspn(field, (char[]){separator, '|', '\0'});
    c->rest = end + (*end != '\0');
    *end = '\0';
    return mv_text_trim(field);
}

static char separator_of(const char *line)
{
    /* Commas after the bar only separate keys. */
    const size_t conditions = strcspn(line, "|");
    return memchr(line, ';', conditions) ? ';' : memchr(line, ',', conditions) ? ',' : ' ';
}

static int condition_named(const mv_vocabulary *vocabulary, const char *name)
{
    for (int i = 0; vocabulary && i < vocabulary->condition_count; i++)
        if (mv_text_same(vocabulary->conditions[i].name, name))
            return i;
    return -1;
}

static bool is_dont_care(const char *field)
{
    return !*field || strcmp(field, "-") == 0 || strcmp(field, "-1") == 0;
}

/* The encoding that a header fits best; NULL unless most of the line's words are its conditions. */
static const mv_encoding *encoding_of_header(const char *line)
{
    const mv_encoding *best = NULL;
    int best_fit = 0;
    for (const mv_encoding *const *encoding = mv_encodings; *encoding; encoding++) {
        int known = 0, words = 0;
        cursor c;
        cursor_start(&c, line);
        for (const char *word; (word = mv_text_word(&c.rest, word_separators)); words++)
            known += condition_named((*encoding)->vocabulary, word) >= 0;
        if (known <= words / 2)
            continue;
        const int fit = 2 * known - (*encoding)->vocabulary->condition_count;
        if (!best || fit > best_fit) {
            best = *encoding;
            best_fit = fit;
        }
    }
    return best;
}

static mv_status refuse_condition(const mv_encoding *encoding, const char *name, mv_error *error)
{
    mv_suggestion suggestion = {.typed = name};
    for (int i = 0; i < encoding->vocabulary->condition_count; i++)
        mv_suggestion_offer(&suggestion, encoding->vocabulary->conditions[i].name);
    if (suggestion.best)
        return MV_REFUSE(error, "%s has no condition '%s'; did you mean '%s'?", encoding->name,
                         name, suggestion.best);
    return MV_REFUSE(error, "%s has no condition '%s'", encoding->name, name);
}

static mv_status read_header(const char *line, const mv_encoding *encoding, layout *l,
                             mv_error *error)
{
    const mv_vocabulary *vocabulary = encoding->vocabulary;
    *l = (layout){.encoding = encoding, .separator = separator_of(line)};
    uint32_t named = 0;
    int width = 0;
    cursor c;
    cursor_start(&c, line);
    for (const char *field;
         (field = next_field(&c, l->separator)) && !mv_text_same(field, "action");) {
        const bool is_blank =
            !*field || (width == 0 && mv_text_same(field, "rule")); /* pandas' index */
        const int condition = is_blank ? BLANK_COLUMN : condition_named(vocabulary, field);
        if (width == MOST_FIELDS)
            return MV_REFUSE(error, "the header has more than %d cells", MOST_FIELDS);
        l->conditions[width++] = condition;
        if (is_blank)
            continue;
        if (condition < 0)
            return refuse_condition(encoding, field, error);
        if (named >> condition & 1)
            return MV_REFUSE(error, "the header names '%s' twice", field);
        named |= 1U << condition;
        l->width = width;
    }
    const char *extra = mv_text_word(&c.rest, word_separators);
    if (extra)
        return MV_REFUSE(error, "'action' must be the last column, but '%s' follows it", extra);
    for (int i = 0; i < vocabulary->condition_count; i++)
        if (!(named >> i & 1))
            return MV_REFUSE(error, "the header lacks %s's condition '%s'", encoding->name,
                             vocabulary->conditions[i].name);
    return MV_OK;
}

static mv_status read_action(char *text, const mv_encoding *encoding, mv_gene *action,
                             mv_error *error)
{
    const mv_vocabulary *vocabulary = encoding->vocabulary;
    if (!text[strspn(text, word_separators)])
        return MV_REFUSE(error, "a rule needs %d values and an action",
                         vocabulary->condition_count);
    if (!vocabulary->actions) {
        mv_keys keys;
        MV_TRY(mv_keys_read(text, &keys, error));
        *action = (mv_gene)keys;
        return MV_OK;
    }
    const char *word = mv_text_word(&text, word_separators);
    const char *extra = mv_text_word(&text, word_separators);
    if (extra)
        return MV_REFUSE(error, "a rule has %d values and one action, but '%s' follows '%s'",
                         vocabulary->condition_count, extra, word);

    char names[256] = "";
    int64_t number;
    for (int i = 0; i < vocabulary->action_count; i++) {
        *action = (mv_gene)i;
        if (mv_text_same(word, vocabulary->actions[i].name) ||
            (mv_text_integer(word, &number) && number == i))
            return MV_OK;
        const size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, " %s", vocabulary->actions[i].name);
    }
    return MV_REFUSE(error, "'%s' is not one of %s's actions:%s", word, encoding->name, names);
}

static mv_status read_fields(const char *line, const layout *l, char separator, mv_gene *rule,
                             mv_error *error)
{
    const mv_vocabulary *vocabulary = l->encoding->vocabulary;
    const char *bar = strchr(line, '|');
    cursor c;
    cursor_start(&c, line);
    for (int i = 0; i < l->width; i++) {
        const char *field = next_field(&c, separator);
        if (!field || (bar && field - c.text > bar - line))
            return MV_REFUSE(error, "a rule needs %d values and an action, but has only %d",
                             vocabulary->condition_count, i);
        if (l->conditions[i] == BLANK_COLUMN)
            continue;
        const mv_condition *condition = &vocabulary->conditions[l->conditions[i]];
        const int most = mv_condition_value_count(condition) - 1;
        double value = MV_DONT_CARE;
        if (!is_dont_care(field) && (!mv_text_real(field, &value) || value < MV_DONT_CARE ||
                                     value > most || value != (int)value))
            return MV_REFUSE(error, "'%s' is no value of %s: use 0 to %d, or - for don't care",
                             field, condition->name, most);
        rule[l->conditions[i]] = (mv_gene)value;
    }
    if (bar && c.rest + strspn(c.rest, word_separators) < c.text + (bar - line))
        return MV_REFUSE(error, "more than %d values before the |", vocabulary->condition_count);
    if (!bar && separator != ' ' && vocabulary->actions && *c.rest == separator &&
        c.rest[strspn(c.rest, word_separators)])
        return MV_REFUSE(error, "more than %d values before the action",
                         vocabulary->condition_count);
    return read_action(c.rest, l->encoding, &rule[vocabulary->condition_count], error);
}

static mv_status read_rule(const char *line, const layout *l, mv_gene *rule, mv_error *error)
{
    const mv_status status = read_fields(line, l, l->separator, rule, error);
    /* Tabs are mostly there to align, but a spreadsheet's enclose empty fields. */
    mv_gene by_tabs[MV_MAX_CONDITIONS + 1];
    const size_t size = mv_genome_size(l->encoding, 1);
    if (l->separator != ' ' || !strchr(line, '\t') ||
        read_fields(line, l, '\t', by_tabs, NULL) != MV_OK)
        return status;
    if (status == MV_OK && memcmp(rule, by_tabs, size) != 0)
        return MV_REFUSE(error, "its tabs may align values or enclose empty ones; write - for "
                                "don't care, and one tab between values");
    memcpy(rule, by_tabs, size);
    return MV_OK;
}

/* With no header, the columns are in the standard order of the first vocabulary that fits. Only the
 * paper's come so: v3 has as many columns as v2, and could be mistaken for it. */
static bool infer_layout(const char *line, layout *l)
{
    for (const mv_encoding *const *encoding = mv_encodings; *encoding; encoding++) {
        if (!(*encoding)->vocabulary || (*encoding)->vocabulary->needs_header)
            continue;
        *l = (layout){*encoding, separator_of(line), (*encoding)->vocabulary->condition_count, {0}};
        for (int i = 0; i < l->width; i++)
            l->conditions[i] = i;
        mv_gene rule[MV_MAX_CONDITIONS + 1];
        mv_error ignored;
        if (read_rule(line, l, rule, &ignored) == MV_OK)
            return true;
    }
    l->encoding = NULL;
    return false;
}

/* The rule files that REALM's authors released have this many values before a bar. */
static bool is_of_a_later_realm(const char *line)
{
    enum { CONDITIONS = 10 };
    cursor c;
    cursor_start(&c, line);
    c.text[strcspn(c.text, "|")] = '\0';
    int count = 0;
    while (mv_text_word(&c.rest, word_separators))
        count++;
    return count == CONDITIONS && strchr(line, '|');
}

typedef struct reader {
    mv_lines lines;
    layout layout;
    /* The first line that is neither a header nor a rule. Only a header below it excuses it. */
    const char *stray;
    int stray_number;
} reader;

static mv_status refuse_stray(reader *r, mv_error *error)
{
    r->lines.number = r->stray_number;
    if (is_of_a_later_realm(r->stray))
        return MV_REFUSE(error,
                         "10 conditions and a |, as in REALM's released rule files: those are "
                         "of a later agent than the paper's, which marevo does not play");
    mv_error cause;
    mv_gene rule[MV_MAX_CONDITIONS + 1];
    if (r->layout.encoding && read_rule(r->stray, &r->layout, rule, &cause) != MV_OK)
        return MV_REFUSE(error, "%s" MV_TITLE_HINT, cause.message);
    return MV_REFUSE(error, "'%.80s' is no rule of v1 or v2, and no header names other conditions",
                     r->stray);
}

static mv_status read_line(const char *line, reader *r, mv_genome *genome, mv_error *error)
{
    layout *l = &r->layout;
    if (strlen(line) >= LONGEST_LINE)
        return MV_REFUSE(error, "the line is longer than %d characters", LONGEST_LINE - 1);
    if (!l->encoding && !infer_layout(line, l)) {
        const mv_encoding *encoding = encoding_of_header(line);
        if (encoding || !r->stray) {
            r->stray = encoding ? NULL : line;
            r->stray_number = r->lines.number;
        }
        return encoding ? read_header(line, encoding, l, error) : MV_OK;
    }
    if (r->stray)
        return refuse_stray(r, error);
    if (genome->rows == MV_MAX_RULES)
        return MV_REFUSE(error, "more than the limit of %d rules", MV_MAX_RULES);
    genome->encoding = l->encoding;
    return read_rule(line, l, genome->genes + mv_genome_size(l->encoding, genome->rows++), error);
}

mv_status mv_rules_read(char *text, const char *name, mv_genome *genome, mv_error *error)
{
    *genome = (mv_genome){.genes = calloc(MV_MAX_RULES, MV_MAX_CONDITIONS + 1)};
    if (!genome->genes)
        return MV_NO_MEMORY(error);

    reader r = {mv_lines_of(text)};
    mv_status status = MV_OK;
    for (const char *line; status == MV_OK && (line = mv_lines_next(&r.lines));)
        status = read_line(line, &r, genome, error);
    if (status == MV_OK && r.stray)
        status = refuse_stray(&r, error);
    if (status != MV_OK)
        mv_error_prefix(error, "%s:%d", name, r.lines.number);
    else if (genome->rows == 0)
        status = MV_REFUSE(error, "%s: holds no rules", name);
    if (status != MV_OK)
        mv_genome_clear(genome);
    return status;
}

void mv_rules_write(const mv_genome *genome, FILE *file)
{
    const mv_encoding *encoding = genome->encoding;
    const mv_vocabulary *vocabulary = encoding->vocabulary;
    for (int i = 0; i < vocabulary->condition_count; i++)
        fprintf(file, "%s ", vocabulary->conditions[i].name);
    fputs("| action\n", file);

    for (int row = 0; row < genome->rows; row++) {
        const mv_gene *rule = genome->genes + mv_genome_size(encoding, row);
        for (int i = 0; i < vocabulary->condition_count; i++) {
            const int width = (int)strlen(vocabulary->conditions[i].name), before = width / 2;
            fprintf(file, "%*s%c%*s", before, "", rule[i] == MV_DONT_CARE ? '-' : '0' + rule[i],
                    width - before, "");
        }
        fprintf(file, "| %s\n",
                encoding->operations->action_name(encoding, rule[vocabulary->condition_count]));
    }
}
