/* The little of JSON that results and a page's recording need. */
#ifndef MV_BASE_JSON_H
#define MV_BASE_JSON_H

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/print.h"
#include "base/text.h"

/* With no '<' in it, a string cannot end the script element that it stands in. */
static inline void mv_json_string(const char *text, FILE *file)
{
    char buffer[PATH_MAX];
    text = mv_text_as_utf8(text, buffer, sizeof buffer);
    fputc('"', file);
    for (const unsigned char *c = (const unsigned char *)text; *c; c++)
        fprintf(file, *c < ' ' || strchr("\"\\<>&", *c) ? "\\u%04x" : "%c", *c);
    fputc('"', file);
}

static inline const char *mv_json_comma_before(int index)
{
    return index ? "," : "";
}

/* Of an object that has a member already. JSON has no NaN, so that is null. */
static inline void mv_json_member(const char *name, double value, FILE *file)
{
    fprintf(file, ", \"%s\": ", name);
    if (isfinite(value))
        mv_print_real(value, file);
    else
        fputs("null", file);
}

static inline void mv_json_text_member(int index, const char *name, const char *text, FILE *file)
{
    fprintf(file, "%s\"%s\": ", index ? ", " : "", name);
    mv_json_string(text, file);
}

#endif
