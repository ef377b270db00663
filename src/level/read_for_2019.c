/* The field's format, kept as it is written. Whatever the framework would play is taken. */
#include <stdlib.h>

#include "level/framework.h"
#include "level/legend.h"
#include "level/reading.h"

/* A crowd would end the whole job with an error, once the engine ran out of room for actors. */
static mv_status check_crowds(const mv_reading *r, const mv_level *level, int line)
{
    int near = 0, counts[MV_CROWD_SPAN] = {0};
    for (int x = 0; x < level->shape.width; x++) {
        int *count = &counts[x % MV_CROWD_SPAN];
        near -= *count;
        *count = 0;
        for (int row = 0; row < mv_level_text_rows(&level->shape); row++) {
            const char glyph = mv_level_glyph(level, x, row);
            *count +=
                mv_legend[(uint8_t)glyph].spawn || glyph == 'B' ||
                ((glyph == 'T' || glyph == '*') && mv_level_glyph(level, x, row - 1) != glyph);
        }
        near += *count;
        if (near > MV_LARGEST_CROWD)
            return mv_reading_refuse(
                r, line, x, "more than the limit of %d enemies and cannons within %d columns",
                MV_LARGEST_CROWD, MV_CROWD_SPAN);
    }
    return MV_OK;
}

mv_status mv_read_for_2019(mv_reading *r, mv_line first)
{
    if (first.length > MV_MAX_LENGTH)
        return mv_reading_set_width(r, first.number, first.length);
    mv_line lines[MV_MAX_ROWS], line = first, blank = {0};
    int rows = 0;
    do {
        if (line.length == 0) {
            blank = blank.number ? blank : line;
            continue;
        }
        MV_TRY(mv_reading_check_row(r, blank.number ? blank : line, first.length));
        if (rows == MV_MAX_ROWS)
            return mv_reading_refuse(r, line.number, 0, "more than the limit of %d rows",
                                     MV_MAX_ROWS);
        lines[rows++] = line;
    } while (mv_reading_next(r, &line));

    mv_level level = {{.width = first.length, .is_drawn = MV_KEPT_AS_TEXT + rows}};
    level.columns = r->columns =
        calloc((size_t)mv_level_columns(&level.shape) + 1, sizeof *r->columns);
    if (!r->columns)
        return MV_NO_MEMORY(r->error);
    char *glyph = (char *)r->columns;
    for (int row = 0; row < rows; row++)
        for (int x = 0; x < first.length; x++)
            *glyph++ = (char)(lines[row].text[x] == 'x' ? '-' : lines[row].text[x]);
    mv_framework_find_ends(&level);
    r->shape = level.shape;
    return check_crowds(r, &level, first.number);
}
