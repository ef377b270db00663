#include "genome/reflex/text.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <strings.h>

#include "base/csv.h"
#include "base/text.h"
#include "base/util.h"
#include "genome/extension.h"
#include "genome/reflex/definition.h"
#include "genome/reflex/genes.h"
#include "genome/reflex/load.h"
#include "sensor/plugins.h"

const char mv_hand_reflex[] =
    "if on_ground and pit_distance <= 12 then right jump speed\n"
    "if on_ground and wall_distance <= 40 then right jump speed\n"
    "if on_ground and enemy_ahead <= 48 then right jump speed\n"
    "if not on_ground and -24 <= landing_to_pit <= 8 and pit_distance >= 16 then left speed\n";

const char mv_hand_hybrid[] = "if dead_end then progress 4096 nodes\n"
                              "otherwise progress 512 nodes\n";

static const char blanks[] = " \t\"", relation_characters[] = "<>=!";

typedef struct scanner {
    char *rest;
    char token[MV_MAX_SENSOR_NAME + 9]; /* empty at the end of the line */
} scanner;

/* A token is a relation, or else runs up to a blank or a relation. */
static void advance(scanner *s)
{
    s->rest += strspn(s->rest, blanks);
    size_t length = strspn(s->rest, relation_characters);
    if (length == 0)
        length = strcspn(s->rest, " \t\"<>=!");
    snprintf(s->token, sizeof s->token, "%.*s", (int)length, s->rest);
    s->rest += length;
}

static bool accept(scanner *s, const char *word)
{
    const bool found = mv_text_same(s->token, word);
    if (found)
        advance(s);
    return found;
}

static bool is_relation(const char *token)
{
    return *token && strchr(relation_characters, *token);
}

/* The readings that a condition lets through. */
typedef struct range {
    int least, most;
} range;

/* Narrows the range by "SENSOR relation number", or by its mirror image. */
static mv_status narrow(range *r, const mv_sensor *sensor, const char *relation, const char *number,
                        bool mirrored, mv_error *error)
{
    double value;
    if (!mv_text_real(number, &value) || value != floor(value))
        return MV_REFUSE(error, "%s is compared with '%s', which is no whole number", sensor->name,
                         number);
    if (value < sensor->least || value > sensor->most)
        return MV_REFUSE(error, "%s is out of the range of %s, which reads %d to %d", number,
                         sensor->name, sensor->least, sensor->most);
    const int strict = relation[1] == '\0';
    if (relation[0] == '!' || (!strict && strcmp(relation + 1, "=") != 0))
        return MV_REFUSE(error, "'%s' is not one of < <= = >= >", relation);
    const bool equal = relation[0] == '=', below = (relation[0] == '<') != mirrored;
    if (equal || below)
        r->most = mv_min(r->most, (int)value - (strict && !equal));
    if (equal || !below)
        r->least = mv_max(r->least, (int)value + (strict && !equal));
    return MV_OK;
}

static mv_status add_condition(mv_rule *rule, const mv_sensor *sensor, int index, range r,
                               mv_error *error)
{
    const mv_interval *earlier = mv_rule_condition(rule, index);
    const int least = mv_max(r.least - sensor->least, earlier ? earlier->least : 0);
    const int most = mv_min(r.most - sensor->least, earlier ? earlier->most : UINT8_MAX);
    if (least > most)
        return MV_REFUSE(error, "the interval of %s is empty, so the rule could never fire",
                         sensor->name);
    if (!earlier && rule->condition_count == MV_REFLEX_CONDITIONS)
        return MV_REFUSE(error, "a rule may ask about %d sensors at most", MV_REFLEX_CONDITIONS);
    mv_rule_set_condition(rule, (mv_interval){(uint8_t)index, (uint8_t)least, (uint8_t)most});
    return MV_OK;
}

static mv_status read_condition(scanner *s, const mv_reflex_vocabulary *vocabulary, mv_rule *rule,
                                mv_error *error)
{
    const bool negated = accept(s, "not");
    const scanner number = *s;
    scanner relation = {0};
    const bool number_first =
        *s->token && !isalpha((unsigned char)*s->token) && !is_relation(s->token);
    if (number_first) {
        advance(s);
        relation = *s;
        advance(s);
    }
    if (!*s->token || mv_text_same(s->token, "then") ||
        (number_first && !is_relation(relation.token)))
        return MV_REFUSE(error, "a condition is missing, or names no sensor");
    int index;
    MV_TRY(mv_vocabulary_find(vocabulary, s->token, &index, error));
    const mv_sensor *sensor = &vocabulary->sensors[index];
    range r = {sensor->least, sensor->most};
    if (number_first)
        MV_TRY(narrow(&r, sensor, relation.token, number.token, true, error));
    advance(s);
    const bool compared = number_first || is_relation(s->token);
    if (is_relation(s->token)) {
        relation = *s;
        advance(s);
        MV_TRY(narrow(&r, sensor, relation.token, s->token, false, error));
        advance(s);
        if (sensor->unit && !accept(s, sensor->unit) &&
            (mv_text_same(s->token, "pixels") || mv_text_same(s->token, "cells") ||
             mv_text_same(s->token, "steps")))
            return MV_REFUSE(error, "%s is in %s, not in %s", sensor->name, sensor->unit, s->token);
    }
    if (compared && negated)
        return MV_REFUSE(error,
                         "'not' goes with a sensor alone; turn the comparison of %s round instead",
                         sensor->name);
    if (!compared && !mv_sensor_is_flag(sensor))
        return MV_REFUSE(error, "%s is a number, so it needs a comparison by one of < <= = >= >",
                         sensor->name);
    return add_condition(rule, sensor, index, compared ? r : (range){!negated, !negated}, error);
}

static mv_status read_conditions(scanner *s, const mv_reflex_vocabulary *vocabulary, mv_rule *rule,
                                 mv_error *error)
{
    do
        MV_TRY(read_condition(s, vocabulary, rule, error));
    while (accept(s, "and"));
    return MV_OK;
}

/* Cuts the text before a word. Returns what follows that, or NULL if it has no such word. */
static char *cut_at(char *text, const char *word)
{
    const size_t length = strlen(word);
    for (char *at = text; *at; at++) {
        if ((at > text && !strchr(" \t,;", at[-1])) || strncasecmp(at, word, length) != 0 ||
            (at[length] && !strchr(blanks, at[length])))
            continue;
        char *rest = at + length;
        while (at > text && strchr(" \t,;", at[-1]))
            at--;
        *at = '\0';
        return rest;
    }
    return NULL;
}

static mv_status read_steps(char *text, bool has_until, mv_move_phase *phase, mv_error *error)
{
    scanner s = {text};
    advance(&s);
    int64_t steps;
    if (!mv_text_integer(s.token, &steps) || steps < 1 || steps > MV_LONGEST_PHASE)
        return MV_REFUSE(error, "'for' takes 1 to %d steps, not '%s'", MV_LONGEST_PHASE, s.token);
    phase->steps = (uint8_t)steps;
    advance(&s);
    if (!accept(&s, "steps"))
        accept(&s, "step");
    if (has_until)
        accept(&s, "or");
    return *s.token ? MV_REFUSE(error, "'steps', 'until' or 'then' should stand at '%s'", s.token)
                    : MV_OK;
}

static mv_status read_until(char *text, const mv_reflex_vocabulary *vocabulary,
                            mv_move_phase *phase, mv_error *error)
{
    scanner s = {text};
    advance(&s);
    mv_rule holder = {0};
    MV_TRY(read_condition(&s, vocabulary, &holder, error));
    phase->has_until = true;
    phase->until = holder.conditions[0];
    return *s.token ? MV_REFUSE(error, "'until' takes one condition, but '%s' follows it", s.token)
                    : MV_OK;
}

/* Keys alone, or phases such as "left for 8 steps, then right speed until on_ground". */
static mv_status read_action(char *text, const mv_reflex_vocabulary *vocabulary, mv_rule *rule,
                             mv_error *error)
{
    for (char *next; text; text = next) {
        next = cut_at(text, "then");
        char *until = cut_at(text, "until"), *steps = cut_at(text, "for");
        int action;
        MV_TRY(mv_reflex_action_parse(text, &action, error));
        if (rule->move.count == 0)
            rule->action = (uint8_t)action;
        if (!until && !steps && !next && rule->move.count == 0)
            return MV_OK;
        if (!until && !steps)
            return MV_REFUSE(error,
                             "'%s' would never end; give it 'for N steps' or 'until CONDITION'",
                             mv_reflex_action_name(action));
        if (rule->move.count == MV_MOST_PHASES)
            return MV_REFUSE(error, "a move may have %d parts at most", MV_MOST_PHASES);
        mv_move_phase *phase = &rule->move.phases[rule->move.count++];
        phase->action = (uint8_t)action;
        if (steps)
            MV_TRY(read_steps(steps, until, phase, error));
        if (until)
            MV_TRY(read_until(until, vocabulary, phase, error));
    }
    return MV_OK;
}

static mv_status read_rule(char *line, const mv_reflex_vocabulary *vocabulary, mv_rule *rule,
                           mv_error *error)
{
    scanner s = {line};
    advance(&s);
    if (accept(&s, "if")) {
        MV_TRY(read_conditions(&s, vocabulary, rule, error));
        if (!mv_text_same(s.token, "then"))
            return MV_REFUSE(error, "'and' or 'then' should follow a condition, and not '%s'",
                             s.token);
    } else if (!mv_text_same(s.token, "otherwise") && !mv_text_same(s.token, "else")) {
        return MV_REFUSE(
            error, "a rule begins with 'if' or 'otherwise', and not with '%s'; a title needs a #",
            s.token);
    }
    return read_action(s.rest, vocabulary, rule, error);
}

static bool begins_with(const char *line, const char *word)
{
    line += strspn(line, blanks);
    return strncasecmp(line, word, strlen(word)) == 0 &&
           !isalnum((unsigned char)line[strlen(word)]);
}

/* Of "rule,conditions,action", as Python's Run.rules() has them; the first may be left out. */
static int likeness(mv_csv_row *row)
{
    if (begins_with(row->fields[0], "if") || begins_with(row->fields[0], "otherwise") ||
        begins_with(row->fields[0], "order"))
        return -1;
    return mv_csv_column(row, "conditions") >= 0 && mv_csv_column(row, "action") >= 0;
}

bool mv_reflex_is_text(const char *text)
{
    if (mv_csv_find_header((char *)text, likeness, &(mv_csv_reader){0}))
        return true;
    for (const char *line = mv_lines_of((char *)text).rest; *line; line += strspn(line, "\r\n")) {
        line += strspn(line, "0123456789.)-* \t"); /* a numbered list is to be refused as rules */
        if (begins_with(line, "if") || begins_with(line, "otherwise"))
            return true;
        line += strcspn(line, "\r\n");
    }
    return false;
}

typedef struct reader {
    mv_reflex_vocabulary *vocabulary;
    bool has_order;
    int count;
    mv_rule rules[MV_MAX_RULES];
} reader;

static mv_status add_rule(reader *r, mv_error *error)
{
    if (r->count == MV_MAX_RULES)
        return MV_REFUSE(error, "more than the limit of %d rules", MV_MAX_RULES);
    r->count++;
    return MV_OK;
}

/* Rules have the planner, the outlook and timed moves only if they use them. */
static void narrow_vocabulary(reader *r)
{
    bool used[MV_MAX_KNOWN_SENSORS] = {false}, plans = false, has_outlook = false;
    for (const mv_rule *rule = r->rules; rule < r->rules + r->count; rule++) {
        mv_rule_mark_sensors(rule, used);
        plans |= mv_rule_plans(rule);
        r->vocabulary->has_moves |= rule->move.count > 0;
    }
    for (int i = 0; i < r->vocabulary->sensor_count; i++) {
        plans |= used[i] && mv_sensor_is_planners(r->vocabulary->origins[i].built_in);
        has_outlook |= used[i] && r->vocabulary->origins[i].built_in >= MV_HYBRID_SENSORS;
    }
    uint8_t numbers[MV_MAX_KNOWN_SENSORS];
    mv_vocabulary_narrow(r->vocabulary, plans, has_outlook, numbers);
    for (int i = 0; i < r->count; i++)
        mv_rule_renumber(&r->rules[i], numbers);
}

static mv_status read_line(reader *r, char *line, mv_error *error)
{
    if (begins_with(line, "order") && line[strspn(line, blanks) + strlen("order")] != '_') {
        if (r->count > 0 || r->has_order)
            return MV_REFUSE(error, "the order must come once, before the rules");
        r->has_order = true;
        line += strspn(line, blanks) + strlen("order");
        return mv_order_parse(mv_text_trim(line + strspn(line, " \t=:")),
                              &r->vocabulary->most_conditions_win, error);
    }
    if (mv_is_definition(line))
        return mv_vocabulary_define(r->vocabulary, line, error);
    MV_TRY(add_rule(r, error));
    return read_rule(line, r->vocabulary, &r->rules[r->count - 1], error);
}

static mv_status read_rows(reader *r, mv_csv_reader *csv, mv_csv_row *row, mv_error *error)
{
    MV_TRY(mv_csv_read_header(csv, row, error));
    const int conditions = mv_csv_column(row, "conditions"), action = mv_csv_column(row, "action");
    const bool has_index = !*row->fields[0] || mv_csv_column(row, "rule") >= 0;
    if (row->count != 2 + has_index || conditions < 0 || action < 0)
        return MV_REFUSE(error, "the columns must be rule, conditions, action, and no others");
    for (const int width = row->count;;) {
        MV_TRY(mv_csv_read_under(csv, width, row, error));
        if (row->count == 0)
            return MV_OK;
        MV_TRY(add_rule(r, error));
        mv_rule *rule = &r->rules[r->count - 1];
        scanner s = {row->fields[conditions]};
        advance(&s);
        if (*s.token)
            MV_TRY(read_conditions(&s, r->vocabulary, rule, error));
        if (*s.token)
            return MV_REFUSE(error, "'and' should follow a condition, and not '%s'", s.token);
        MV_TRY(read_action(row->fields[action], r->vocabulary, rule, error));
    }
}

static mv_status read_all(reader *r, char *text, const char *source, mv_error *error)
{
    mv_csv_reader csv;
    mv_csv_row row = {0};
    const bool is_csv = mv_csv_find_header(text, likeness, &csv);
    mv_status status = is_csv ? read_rows(r, &csv, &row, error) : MV_OK;
    mv_lines lines = mv_lines_of(text);
    for (char *line; !is_csv && status == MV_OK && (line = mv_lines_next(&lines));)
        status = read_line(r, line, error);
    if (status != MV_OK)
        mv_error_prefix(error, "%s:%d", source, is_csv ? row.line : lines.number);
    MV_TRY(status);
    narrow_vocabulary(r);
    return r->count > 0 ? MV_OK : MV_REFUSE(error, "%s: holds no rules", source);
}

mv_status mv_reflex_read(char *text, const char *source, const char *plugins, mv_genome *genome,
                         mv_error *error)
{
    reader r = {0};
    mv_extension *extension;
    *genome = (mv_genome){0};
    mv_status status = mv_vocabulary_begin(plugins, &extension, error);
    if (status == MV_OK) {
        r.vocabulary = &extension->vocabulary;
        extension->source = strdup(text); /* which its definitions borrow from */
        status = extension->source ? read_all(&r, extension->source, source, error)
                                   : MV_NO_MEMORY(error);
    }
    MV_TRY(mv_extension_hand_over(extension, status, &genome->encoding, error));
    genome->rows = r.count;
    if (!(genome->genes = calloc((size_t)mv_max(r.count, 1), (size_t)genome->encoding->columns))) {
        mv_genome_clear(genome);
        return MV_NO_MEMORY(error);
    }
    genome->encoding->rule_format->write(genome, r.rules, r.count);
    return MV_OK;
}
