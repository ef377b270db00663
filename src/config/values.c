#include "config/values.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

#include "base/print.h"
#include "base/text.h"
#include "base/util.h"
#include "config/measures.h"
#include "config/seeds.h"
#include "genome/keys.h"

static const char list_separators[] = " \t,;+";

static int index_of_name(const mv_option *o, const char *text)
{
    for (int i = 0; mv_option_value_name(o, i); i++)
        if (mv_text_same(mv_option_value_name(o, i), text))
            return i;
    return -1;
}

static mv_status refuse_number(const char *text, const char *wanted, mv_error *error)
{
    if (strchr(text, ','))
        return MV_REFUSE(error,
                         "'%s' is not %s: write decimals with a point and thousands "
                         "with no comma; only 'marevo sweep' takes a list",
                         text, wanted);
    return MV_REFUSE(error, "'%s' is not %s", text, wanted);
}

static mv_status check_range(const mv_option *o, const char *text, double value, mv_error *error)
{
    if (value < o->least || value > o->most)
        return MV_REFUSE(error, "%s is not from %.15g to %.15g", text, o->least, o->most);
    return MV_OK;
}

static mv_status parse_integer(const mv_option *o, const char *text, int64_t *value,
                               mv_error *error)
{
    *value = index_of_name(o, text);
    if (*value >= 0)
        return MV_OK;
    if (mv_text_integer(text, value))
        return check_range(o, text, (double)*value, error);
    /* Spreadsheets and people also write 45.0 and 1e6. */
    double real;
    if (mv_text_ends_with(text, ".000"))
        return MV_REFUSE(error, "'%s' may mean thousands; write it with no point", text);
    if (!mv_text_real(text, &real) || real != floor(real))
        return refuse_number(text, "a whole number", error);
    MV_TRY(check_range(o, text, real, error));
    if (fabs(real) >= 0x1p53)
        return MV_REFUSE(error, "%s is too large, or not written out in digits", text);
    *value = (int64_t)real;
    return MV_OK;
}

static mv_status parse_int(const mv_option *o, const char *text, int *value, mv_error *error)
{
    int64_t wide;
    MV_TRY(parse_integer(o, text, &wide, error));
    *value = (int)wide;
    return MV_OK;
}

static mv_status parse_real(const mv_option *o, const char *text, double *value, mv_error *error)
{
    *value = -1;
    if (index_of_name(o, text) == 0)
        return MV_OK;
    if (!mv_text_real(text, value))
        return refuse_number(text, "a finite number", error);
    *value += 0; /* -0 becomes 0 */
    return check_range(o, text, *value, error);
}

static mv_status parse_duration(const mv_option *o, const char *text, double *seconds,
                                mv_error *error)
{
    static const char units[] = "smhd";
    static const double unit_seconds[] = {1, 60, 3600, 86400};
    char *end;
    const locale_t host = mv_text_enter_c_locale();
    *seconds = strtod(text, &end);
    int colons = 0;
    for (; *end == ':' && isdigit((unsigned char)end[1]); colons++)
        *seconds = *seconds * 60 + strtod(end + 1, &end);
    mv_text_leave_c_locale(host);
    const char *unit = *end && colons == 0 ? strchr(units, tolower((unsigned char)*end)) : NULL;
    if (unit)
        *seconds *= unit_seconds[unit - units];
    /* With one colon, some would mean minutes and seconds and others hours and minutes. */
    if (end == text || end[unit != NULL] || (colons != 0 && colons != 2) || !isfinite(*seconds))
        return MV_REFUSE(error, "'%s' is not a time such as 45, 90m, 12h or 1:30:00", text);
    return check_range(o, text, *seconds, error);
}

static mv_status parse_switch(const char *text, bool *value, mv_error *error)
{
    static const char *const names[] = {"off", "on", "false", "true", "no", "yes", "0", "1"};
    for (int i = 0; i < MV_COUNT(names); i++) {
        *value = i % 2;
        if (mv_text_same(names[i], text))
            return MV_OK;
    }
    return MV_REFUSE(error, "'%s' is neither on nor off", text);
}

static mv_status parse_choice(const mv_option *o, const char *text, int *value, mv_error *error)
{
    const int index = index_of_name(o, text);
    if (index >= 0) {
        *value = index;
        return MV_OK;
    }
    char names[256] = "";
    for (int i = 0; mv_option_value_name(o, i); i++) {
        const size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%s", i ? ", " : "",
                 mv_option_value_name(o, i));
    }
    return MV_REFUSE(error, "'%s' is not one of %s", text, names);
}

bool mv_genome_is_built_in(const char *text)
{
    return index_of_name(&mv_options[OPT_GENOME], text) >= 0;
}

/* A file that has been stored need not exist any more, and the plug-ins are not known yet. So a
 * path or a name is taken on trust here. */
static mv_status parse_genome(const mv_option *o, const char *text, const char **value,
                              mv_error *error)
{
    int index = index_of_name(o, text);
    *value = index >= 0 ? mv_option_value_name(o, index) : text;
    return *text ? MV_OK : parse_choice(o, text, &index, error);
}

static mv_status add_to_list(const mv_option *o, const char *word, void *value, mv_error *error)
{
    if (o->type == TYPE_KEYS) {
        mv_keys key;
        if (!mv_key_named(word, &key))
            return MV_REFUSE(error, "'%s' is not a key (%s)", word, mv_keys_name(MV_ALL_KEYS));
        *(mv_keys *)value |= key;
        return MV_OK;
    }
    int *count = value, *items = count + 1;
    if (*count == o->capacity)
        return MV_REFUSE(error, "the list may have %d entries at most", o->capacity);
    return parse_int(o, word, &items[(*count)++], error);
}

static mv_status parse_list(const mv_option *o, const char *text, void *value, mv_error *error)
{
    if (!text[strspn(text, list_separators)])
        return MV_REFUSE(error, "the list is empty");
    char *copy = strdup(text), *rest = copy;
    mv_status status = copy ? MV_OK : MV_NO_MEMORY(error);
    *(int *)value = 0; /* no entries, or no keys */
    for (const char *word; status == MV_OK && (word = mv_text_word(&rest, list_separators));)
        status = add_to_list(o, word, value, error);
    free(copy);
    return status;
}

static mv_status parse_by_type(const mv_option *o, const char *text, void *value, mv_error *error)
{
    switch (o->type) {
    case TYPE_FLAG:
    case TYPE_SWITCH:
        return parse_switch(text, value, error);
    case TYPE_INT:
        return parse_int(o, text, value, error);
    case TYPE_LONG:
        return parse_integer(o, text, value, error);
    case TYPE_REAL:
        return parse_real(o, text, value, error);
    case TYPE_DURATION:
        return parse_duration(o, text, value, error);
    case TYPE_CHOICE:
        return parse_choice(o, text, value, error);
    case TYPE_INT_LIST:
    case TYPE_KEYS:
        return parse_list(o, text, value, error);
    case TYPE_MEASURES:
        return mv_measures_parse(text, o->needs == MV_USES_OBJECTIVES, value, error);
    case TYPE_SEEDS:
        return mv_seeds_parse(text, value, error);
    case TYPE_GENOME:
        return parse_genome(o, text, value, error);
    case TYPE_TEXT:
        *(const char **)value = text;
    }
    return MV_OK;
}

mv_status mv_value_parse(mv_option_id id, const char *text, mv_settings *s, mv_error *error)
{
    const mv_option *o = &mv_options[id];
    const mv_status status = parse_by_type(o, text, (char *)s + o->offset, error);
    if (status != MV_OK)
        mv_error_prefix(error, "--%s", o->name);
    s->is_set[id] = true;
    return status;
}

void mv_value_print(mv_option_id id, const mv_settings *s, FILE *file)
{
    const mv_option *o = &mv_options[id];
    const void *value = (const char *)s + o->offset;
    const int *numbers = value;
    switch (o->type) {
    case TYPE_FLAG:
    case TYPE_SWITCH:
        fputs(*(const bool *)value ? "on" : "off", file);
        break;
    case TYPE_INT:
        fprintf(file, "%d", *numbers);
        break;
    case TYPE_LONG:
        fprintf(file, "%lld", (long long)*(const int64_t *)value);
        break;
    case TYPE_REAL:
    case TYPE_DURATION:
        if (o->names && *(const double *)value < 0)
            fputs(o->names[0], file);
        else
            mv_print_real(*(const double *)value, file);
        break;
    case TYPE_CHOICE:
        fputs(mv_option_value_name(o, *numbers), file);
        break;
    case TYPE_INT_LIST:
        for (int i = 1; i <= numbers[0]; i++)
            fprintf(file, "%s%d", i > 1 ? "," : "", numbers[i]);
        break;
    case TYPE_KEYS:
        for (const char *name = mv_keys_name(*(const mv_keys *)value); *name; name++)
            fputc(*name == ' ' ? ',' : *name, file);
        break;
    case TYPE_MEASURES:
        mv_measures_print(value, o->needs == MV_USES_OBJECTIVES, file);
        break;
    case TYPE_SEEDS:
        mv_seeds_print(value, file);
        break;
    case TYPE_GENOME:
    case TYPE_TEXT:
        fputs(*(const char *const *)value ? *(const char *const *)value : "", file);
    }
}

char *mv_value_text(mv_option_id id, const mv_settings *s)
{
    char *text = NULL;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    if (file) {
        mv_value_print(id, s, file);
        fclose(file);
    }
    return text;
}
