/* JSON arrays of tile numbers: [row][column], or [level][row][column]. */
#include <stdarg.h>
#include <string.h>

#include "level/arrays.h"

typedef struct parser {
    mv_array_reading *r;
    const char *start, *at, *end;
} parser;

__attribute__((format(printf, 2, 3))) static mv_status refuse(const parser *p, const char *format,
                                                              ...)
{
    char cause[128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    int line = 1, column = 1;
    for (const char *c = p->start; c < p->at; c++) {
        line += *c == '\n';
        column = *c == '\n' ? 1 : column + 1;
    }
    return MV_REFUSE(p->r->error, "%s:%d:%d: %s", p->r->name, line, column, cause);
}

static void skip_space(parser *p)
{
    while (p->at < p->end && *p->at && strchr(" \t\r\n", *p->at))
        p->at++;
}

static bool takes(parser *p, char character)
{
    skip_space(p);
    const bool is_next = p->at < p->end && *p->at == character;
    p->at += is_next;
    return is_next;
}

static mv_status expect(parser *p, char bracket)
{
    if (takes(p, bracket))
        return MV_OK;
    return refuse(p, bracket == '['
                         ? "a level is an array of rows, and a row an array of tile numbers"
                         : "a comma or a ']' should come here");
}

/* Such as 3, or 3.0 as an array of floats is written. */
static mv_status read_tile(parser *p)
{
    skip_space(p);
    const char *c = p->at;
    int number = 0;
    for (; c < p->end && *c >= '0' && *c <= '9'; c++)
        number = number < MV_TILE_NUMBERS ? 10 * number + (*c - '0') : number;
    const int digits = (int)(c - p->at);
    if (c + 1 < p->end && c[0] == '.' && c[1] == '0')
        for (c++; c < p->end && *c == '0';)
            c++;
    if (digits == 0 || (c < p->end && *c && strchr(".eE123456789", *c)))
        return refuse(p, "a tile is a whole number, from 0 to %d", MV_TILE_NUMBERS - 1);
    if (!mv_array_add_tile(p->r, number))
        return refuse(p, "the tile number %.*s is not in --legend", digits < 20 ? digits : 20,
                      p->at);
    p->at = c;
    return MV_OK;
}

/* `*width` is that of the first row, or 0 if this is it. */
static mv_status read_row(parser *p, int *width)
{
    MV_TRY(expect(p, '['));
    int count = 0;
    do {
        if (count++ == MV_MAX_LENGTH)
            return refuse(p, "wider than the limit of %d cells", MV_MAX_LENGTH);
        MV_TRY(read_tile(p));
    } while (takes(p, ','));
    MV_TRY(expect(p, ']'));
    if (*width && count != *width)
        return refuse(p, "this row has %d cells, and the first has %d", count, *width);
    *width = count;
    p->r->text[p->r->size++] = '\n';
    return MV_OK;
}

static mv_status read_level(parser *p)
{
    MV_TRY(expect(p, '['));
    int rows = 0, width = 0;
    do {
        if (rows++ == MV_MAX_ROWS)
            return refuse(p, "more than the limit of %d rows", MV_MAX_ROWS);
        MV_TRY(read_row(p, &width));
    } while (takes(p, ','));
    return expect(p, ']');
}

static mv_status read_levels(parser *p)
{
    MV_TRY(expect(p, '['));
    int count = 0;
    do {
        if (count == MV_MAX_LISTED_LEVELS)
            return refuse(p, "more than the limit of %d levels", MV_MAX_LISTED_LEVELS);
        MV_TRY(read_level(p));
        MV_TRY(mv_array_end_level(p->r, count++));
    } while (takes(p, ','));
    return expect(p, ']');
}

mv_status mv_read_json(mv_array_reading *r, const char *bytes, size_t size)
{
    parser p = {r, bytes, bytes, bytes + size};
    int depth = 0;
    while (depth < 3 && takes(&p, '['))
        depth++;
    p.at = bytes;
    MV_TRY((depth == 3 ? read_levels : read_level)(&p));
    skip_space(&p);
    if (p.at < p.end)
        return refuse(&p, "there is more after the array");
    return depth == 3 ? MV_OK : mv_array_end_level(r, -1);
}
