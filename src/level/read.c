#include "level/read.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "level/reading.h"

bool mv_reading_next(mv_reading *r, mv_line *line)
{
    if (r->rest == r->end)
        return false;
    const char *start = r->rest, *end = start;
    while (end < r->end && *end != '\n' && *end != '\r')
        end++;
    r->rest = end + (end < r->end) + (end + 1 < r->end && end[0] == '\r' && end[1] == '\n');
    while (end > start && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    *line = (mv_line){start, (int)(end - start), ++r->lines_read};
    return true;
}

mv_status mv_reading_refuse(const mv_reading *r, int line, int column, const char *format, ...)
{
    char cause[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return MV_REFUSE(r->error, "%s:%d:%d: %s", r->name, line, column + 1, cause);
}

mv_status mv_reading_set_width(mv_reading *r, int line, int width)
{
    if (width > MV_MAX_LENGTH)
        return mv_reading_refuse(r, line, MV_MAX_LENGTH, "wider than the limit of %d cells",
                                 MV_MAX_LENGTH);
    r->shape.width = width;
    r->columns = calloc((size_t)width + 1, sizeof *r->columns);
    return r->columns ? MV_OK : MV_NO_MEMORY(r->error);
}

static int creatures_in(const mv_level_column *column)
{
    int count = 0;
    for (int row = 0; row < MV_ROWS; row++)
        count += column->spawns[row] != 0;
    return count;
}

/* A crowd would end the whole job with an error, once the engine ran out of room for actors. */
static mv_status check_crowds(const mv_reading *r)
{
    enum { SPAN = MV_CROWD_SPAN, MOST = MV_LARGEST_CROWD };
    for (int x = 0, near = 0; x < r->shape.width; x++) {
        near +=
            creatures_in(&r->columns[x]) - (x >= SPAN ? creatures_in(&r->columns[x - SPAN]) : 0);
        if (near > MOST)
            return mv_reading_refuse(r, r->line_of_row[MV_ROWS - 1], x,
                                     "more than the limit of %d enemies within %d columns", MOST,
                                     SPAN);
    }
    return MV_OK;
}

static mv_status read_level(mv_reading *r)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF", tiles_begin[] = "exit";
    if (r->end - r->rest >= 3 && memcmp(r->rest, byte_order_mark, 3) == 0)
        r->rest += 3;
    mv_line first = {0};
    while (first.length == 0)
        if (!mv_reading_next(r, &first))
            return mv_reading_refuse(r, 1, 0, "it is empty, and so no level");
    const bool is_tiles = first.length >= 4 && memcmp(first.text, tiles_begin, 4) == 0;
    if (r->is_for_2019)
        return is_tiles ? mv_reading_refuse(r, first.number, 0,
                                            "edition 2019 takes characters, and not tiles: see "
                                            "'marevo level --format text'")
                        : mv_read_for_2019(r, first);
    MV_TRY((is_tiles ? mv_read_tiles : mv_read_characters)(r, first));
    if (r->shape.start_x >= r->shape.exit_x)
        return mv_reading_refuse(
            r, mv_max(r->line_of_row[r->shape.start_y], first.number), r->shape.start_x,
            "Mario starts here, which is not before the exit in column %d", r->shape.exit_x + 1);
    return check_crowds(r);
}

mv_status mv_level_read(const char *text, size_t size, const char *name, bool is_for_2019,
                        mv_level_list *list, mv_level_part part, unsigned *stand_ins,
                        mv_error *error)
{
    mv_reading r = {name, text, text + size, is_for_2019, .error = error};
    mv_status status = size <= INT32_MAX ? read_level(&r) : MV_REFUSE(error, "%s: too large", name);
    if (status == MV_OK)
        status = mv_level_list_add(list, part, &(mv_level){r.shape, r.columns, name}, error);
    *stand_ins |= r.stand_ins;
    free(r.columns);
    return status;
}
