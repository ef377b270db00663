/* The little of JSON that a page's recording needs. */
#ifndef MV_REPLAY_JSON_H
#define MV_REPLAY_JSON_H

#include <limits.h>
#include <stdio.h>
#include <string.h>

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

#endif
