#include "base/preamble.h"

#include <string.h>

bool mv_text_is_prose(const char *line)
{
    static const char separators[] = " \t,;|\"";
    int words = 0, numbers = 0;
    while (*(line += strspn(line, separators))) {
        *(strchr("+-.0123456789", *line) ? &numbers : &words) += 1;
        line += strcspn(line, separators);
    }
    return words > numbers;
}

mv_status mv_preamble_add(mv_preamble *preamble, const mv_lines *lines, const char *line,
                          mv_error *error)
{
    if (preamble->count == MV_MOST_TITLE_LINES)
        return MV_REFUSE(error, "neither a header nor data in the first %d lines",
                         MV_MOST_TITLE_LINES);
    preamble->numbers[preamble->count] = lines->number;
    preamble->lines[preamble->count++] = line;
    return MV_OK;
}

mv_status mv_preamble_end(mv_preamble *preamble, mv_lines *lines, const mv_source *source,
                          mv_error *error)
{
    for (int i = 0; i < preamble->count; i++) {
        if (!mv_text_is_prose(preamble->lines[i])) {
            lines->number = preamble->numbers[i];
            return MV_REFUSE(
                error, "'%.80s' is neither sound data nor a title; mend it, or put a # before it",
                preamble->lines[i]);
        }
    }
    for (int i = 0; source->warn && i < preamble->count; i++) {
        mv_error warning;
        mv_error_set(&warning,
                     "%s:%d: '%.200s' is taken for a title, and skipped; a # before it says so",
                     source->name, preamble->numbers[i], preamble->lines[i]);
        source->warn(source->context, warning.message);
    }
    preamble->count = 0;
    return MV_OK;
}
