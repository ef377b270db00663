/* The one rule for what may stand above a file's data. Anything may stand above a header. With no
 * header, only prose may, and each such line is quoted in a warning. */
#ifndef MV_BASE_PREAMBLE_H
#define MV_BASE_PREAMBLE_H

#include "base/text.h"

/* Where a text comes from, and who is warned about it. */
typedef struct mv_source {
    const char *name;
    void (*warn)(void *context, const char *message); /* may be NULL */
    void *context;
} mv_source;

enum { MV_MOST_TITLE_LINES = 100 };

/* The lines that have been set aside. Starts as {0}, and a header sets `count` to 0 again. */
typedef struct mv_preamble {
    int count;
    int numbers[MV_MOST_TITLE_LINES];
    const char *lines[MV_MOST_TITLE_LINES];
} mv_preamble;

/* More words than numbers or dashes. */
bool mv_text_is_prose(const char *line);

/* For the line that `lines` has just returned. */
mv_status mv_preamble_add(mv_preamble *preamble, const mv_lines *lines, const char *line,
                          mv_error *error);
/* Call it when data begins. A refusal sets `lines->number` to the line at fault. */
mv_status mv_preamble_end(mv_preamble *preamble, mv_lines *lines, const mv_source *source,
                          mv_error *error);

#endif
