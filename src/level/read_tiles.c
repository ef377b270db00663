/* What `marevo level --format tiles` prints: all that the engine knows of a level. */
#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "level/reading.h"

/* Whether the line is the word and then so many numbers, each from 0 to below its end. */
static bool is_statement(mv_line line, const char *word, int count, const int *ends, int *numbers)
{
    char copy[64], *rest = copy;
    if (line.length >= (int)sizeof copy || memchr(line.text, 0, (size_t)line.length))
        return false;
    snprintf(copy, sizeof copy, "%.*s", line.length, line.text);
    const char *next = mv_text_word(&rest, " \t");
    if (!next || !mv_text_same(next, word))
        return false;
    for (int i = 0; i < count; i++) {
        int64_t number;
        next = mv_text_word(&rest, " \t");
        if (!next || !mv_text_integer(next, &number) || number < 0 || number >= ends[i])
            return false;
        numbers[i] = (int)number;
    }
    return !mv_text_word(&rest, " \t");
}

static mv_status read_row(mv_reading *r, int row)
{
    mv_line line = {0};
    while (line.length == 0)
        if (!mv_reading_next(r, &line))
            return mv_reading_refuse(r, r->lines_read, 0, "it ends after %d of %d rows", row,
                                     MV_ROWS);
    if (row == 0)
        MV_TRY(mv_reading_set_width(r, line.number, line.length / 2));
    r->line_of_row[row] = line.number;
    for (int i = 0; i < mv_max(line.length, 2 * r->shape.width); i++) {
        if (i == mv_min(line.length, 2 * r->shape.width))
            return mv_reading_refuse(r, line.number, i, "this row has %d digits, and not %d",
                                     line.length, 2 * r->shape.width);
        const int digit = (unsigned char)line.text[i];
        if (!isxdigit(digit))
            return mv_reading_refuse(r, line.number, i, "a tile is two hexadecimal digits");
        uint8_t *tile = &r->columns[i / 2].tiles[row];
        *tile = (uint8_t)(16 * *tile + (isdigit(digit) ? digit - '0' : (digit | ' ') - 'a' + 10));
    }
    return MV_OK;
}

static mv_status read_statement(mv_reading *r, mv_line line)
{
    mv_level_shape *s = &r->shape;
    const int ends[] = {s->width, MV_ROWS, MV_PLANT + 1};
    int n[3];
    if (is_statement(line, "spawn", 3, ends, n) && mv_kind_has_spawn_point(n[2]) &&
        !r->columns[n[0]].spawns[n[1]])
        r->columns[n[0]].spawns[n[1]] = (uint8_t)n[2];
    else if (is_statement(line, "start", 2, ends, n) && !s->is_drawn)
        *s = (mv_level_shape){s->width, n[0], n[1], s->exit_x, s->exit_y, true};
    else if (line.length > 0)
        return mv_reading_refuse(r, line.number, 0,
                                 "after the rows come 'spawn X Y KIND', once for a cell of the "
                                 "level, and at most one 'start X Y'");
    return MV_OK;
}

mv_status mv_read_tiles(mv_reading *r, mv_line first)
{
    for (int row = 0; row < MV_ROWS; row++)
        MV_TRY(read_row(r, row));
    int exit[2];
    if (!is_statement(first, "exit", 2, (const int[]){r->shape.width, MV_ROWS + 1}, exit))
        return mv_reading_refuse(r, first.number, 0,
                                 "it should begin with 'exit X Y', for a cell of the level");
    r->shape.exit_x = exit[0];
    r->shape.exit_y = exit[1];
    for (mv_line line; mv_reading_next(r, &line);)
        MV_TRY(read_statement(r, line));
    if (!r->shape.is_drawn && r->shape.width < MV_MIN_LENGTH)
        return mv_reading_refuse(r, r->line_of_row[0], 0,
                                 "a level of fewer than %d columns needs a line 'start X Y'",
                                 MV_MIN_LENGTH);
    return MV_OK;
}
