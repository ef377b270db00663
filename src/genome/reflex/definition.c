#include "genome/reflex/definition.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "base/util.h"
#include "sensor/plugins.h"

enum { LARGEST_NUMBER = 10000, LARGEST_FACTOR = 100, LONGEST_SUM = 300 };
static const char blanks[] = " \t";

static size_t name_length(const char *text)
{
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_')
        length++;
    return length;
}

bool mv_is_definition(const char *line)
{
    const char *end = line + name_length(line);
    return isalpha((unsigned char)*line) && end[strspn(end, blanks)] == '=';
}

/* The sum is that of `own`, and may use the built-in sensors and the first `count` of `v`. */
typedef struct sum {
    const mv_reflex_vocabulary *v;
    int count;
    const char *own, *rest;
} sum;

static const mv_sensor *sensor_of(const sum *s, const mv_term *term)
{
    return term->is_built_in ? &mv_built_in_sensors[term->sensor] : &s->v->sensors[term->sensor];
}

static bool accept(sum *s, char sign)
{
    s->rest += strspn(s->rest, blanks);
    const bool found = *s->rest == sign;
    s->rest += found;
    s->rest += strspn(s->rest, blanks);
    return found;
}

static mv_status read_name(sum *s, mv_term *term, mv_error *error)
{
    char name[2 * MV_MAX_SENSOR_NAME];
    const size_t length = name_length(s->rest);
    snprintf(name, sizeof name, "%.*s", (int)length, s->rest);
    if (!isalpha((unsigned char)*name))
        return MV_REFUSE(error, "%s: a sensor or a whole number should stand at '%.20s'", s->own,
                         s->rest);
    s->rest += length;
    term->is_built_in = true;
    for (term->sensor = 0; term->sensor < MV_ALL_SENSORS; term->sensor++)
        if (mv_text_same(sensor_of(s, term)->name, name))
            return mv_sensor_is_planners(term->sensor)
                       ? MV_REFUSE(error, "%s: a definition cannot use the planner's %s", s->own,
                                   name)
                       : MV_OK;
    term->is_built_in = false;
    for (term->sensor = 0; term->sensor < s->count; term->sensor++)
        if (mv_text_same(sensor_of(s, term)->name, name))
            return MV_OK;
    return MV_REFUSE(error,
                     "%s uses %s, which is no sensor that comes before it; a definition may not be "
                     "circular",
                     s->own, name);
}

static mv_status read_sum(sum *s, mv_definition *d, mv_error *error)
{
    *d = (mv_definition){0};
    for (int sign = accept(s, '-') ? -1 : 1; sign; sign = accept(s, '+') ? 1 : -accept(s, '-')) {
        long number = 1;
        if (isdigit((unsigned char)*s->rest)) {
            number = strtol(s->rest, (char **)&s->rest, 10);
            const bool is_factor = accept(s, '*');
            if (number > (is_factor ? LARGEST_FACTOR : LARGEST_NUMBER))
                return MV_REFUSE(error, "%s: a factor may be %d at most, and a number %d", s->own,
                                 LARGEST_FACTOR, LARGEST_NUMBER);
            d->constant += is_factor ? 0 : sign * (int)number;
            if (!is_factor)
                continue;
        }
        if (d->count == MV_MOST_TERMS)
            return MV_REFUSE(error, "%s: a sum may have %d sensors at most", s->own, MV_MOST_TERMS);
        d->terms[d->count].factor = sign * (int)number;
        MV_TRY(read_name(s, &d->terms[d->count++], error));
    }
    return d->count > 0 ? MV_OK : MV_REFUSE(error, "%s: its definition names no sensor", s->own);
}

/* All that the sum can come to, or as much of that as fits, around 0. */
static void find_range(const sum *s, const mv_definition *d, mv_sensor *sensor)
{
    enum { SPAN = MV_MAX_SENSOR_VALUES - 1 };
    int least = d->constant, most = d->constant;
    sensor->unit = sensor_of(s, d->terms)->unit;
    for (const mv_term *t = d->terms; t < d->terms + d->count; t++) {
        const mv_sensor *part = sensor_of(s, t);
        least += mv_min(t->factor * part->least, t->factor * part->most);
        most += mv_max(t->factor * part->least, t->factor * part->most);
        if (!part->unit || !sensor->unit || strcmp(part->unit, sensor->unit) != 0)
            sensor->unit = NULL;
    }
    sensor->least = mv_clamp(-MV_MAX_SENSOR_VALUES / 2, least, mv_max(least, most - SPAN));
    sensor->most = mv_min(most, sensor->least + SPAN);
}

static mv_status read_range(const char *text, mv_sensor *sensor, mv_error *error)
{
    char *end = (char *)text;
    long least = 0, most = 0;
    if (strncasecmp(text, "in ", 3) == 0)
        least = strtol(text + 3, &end, 10);
    const bool has_dots = end > text + 3 && strncmp(end, "..", 2) == 0;
    const char *second = end + 2 * (size_t)has_dots;
    if (has_dots)
        most = strtol(second, &end, 10);
    if (!has_dots || end == second || *end)
        return MV_REFUSE(error, "%s: +, - or a range such as 'in -50..50' should stand at '%.20s'",
                         sensor->name, text);
    if (labs(least) > LARGEST_NUMBER || most <= least || most - least >= MV_MAX_SENSOR_VALUES)
        return MV_REFUSE(error, "%s: a range has 2 to %d values, and begins within %d of 0",
                         sensor->name, MV_MAX_SENSOR_VALUES, LARGEST_NUMBER);
    sensor->least = (int)least;
    sensor->most = (int)most;
    return MV_OK;
}

mv_status mv_definition_read(char *line, const mv_reflex_vocabulary *known, mv_sensor *sensor,
                             mv_error *error)
{
    char *text = mv_text_trim(strchr(line, '=') + 1);
    line[name_length(line)] = '\0';
    for (char *letter = line; *letter; letter++)
        *letter = (char)(*letter >= 'A' && *letter <= 'Z' ? *letter - 'A' + 'a' : *letter);
    if (strlen(text) > LONGEST_SUM)
        return MV_REFUSE(error, "a definition may be %d characters long at most", LONGEST_SUM);
    *sensor = (mv_sensor){line, .sentence = text};
    sum s = {known, known->sensor_count, line, text};
    mv_definition definition;
    MV_TRY(read_sum(&s, &definition, error));
    find_range(&s, &definition, sensor);
    if (*s.rest)
        MV_TRY(read_range(s.rest, sensor, error));
    text[s.rest - text] = '\0';
    for (char *tab; (tab = strchr(mv_text_trim(text), '\t'));)
        *tab = ' ';
    return mv_sensor_check(sensor, error);
}

mv_status mv_definition_compile(const mv_reflex_vocabulary *vocabulary, int sensor,
                                mv_definition *definition, mv_error *error)
{
    const mv_sensor *own = &vocabulary->sensors[sensor];
    return read_sum(&(sum){vocabulary, sensor, own->name, own->sentence}, definition, error);
}

void mv_definition_write(const mv_sensor *sensor, FILE *file)
{
    fprintf(file, "%s = %s in %d..%d\n", sensor->name, sensor->sentence, sensor->least,
            sensor->most);
}
