/* The field's format: a character for each cell. Its bottom row is the engine's. */
#include "level/legend.h"
#include "level/reading.h"

enum { UNMARKED = -1 };

mv_status mv_reading_check_row(const mv_reading *r, mv_line line, int width)
{
    for (int x = 0; x < line.length; x++) {
        const uint8_t glyph = (uint8_t)line.text[x];
        if (mv_legend[glyph].is_known)
            continue;
        if (glyph >= ' ' && glyph <= '~')
            return mv_reading_refuse(r, line.number, x,
                                     "'%c' is not in the legend of the Mario AI Framework or of "
                                     "the VGLC's Super Mario Bros.; --legend maps other characters",
                                     glyph);
        return mv_reading_refuse(r, line.number, x, "%s is not in the legend",
                                 glyph == '\t' ? "a tab" : "a character that is not plain ASCII");
    }
    if (line.length != width)
        return mv_reading_refuse(r, line.number, mv_min(line.length, width),
                                 "this row has %d cells, and the first has %d", line.length, width);
    return MV_OK;
}

static int first_drawn(mv_line line)
{
    int x = 0;
    while (x < line.length && (line.text[x] == '-' || line.text[x] == 'x'))
        x++;
    return x;
}

/* Keeps the last MV_ROWS, at the end of `rows`, and the one before them. Any others must be empty.
 */
static mv_status gather_rows(mv_reading *r, mv_line line, mv_line *above, mv_line rows[MV_ROWS])
{
    const int width = line.length;
    mv_line blank = {0};
    do {
        if (line.length == 0) {
            blank = blank.number ? blank : line;
            continue;
        }
        MV_TRY(mv_reading_check_row(r, blank.number ? blank : line, width));
        if (first_drawn(*above) < above->length)
            return mv_reading_refuse(r, above->number, first_drawn(*above),
                                     "a level has %d rows at most, and any above those must be "
                                     "empty; edition 2019 takes %d",
                                     MV_ROWS + 1, MV_MAX_ROWS);
        *above = rows[0];
        for (int row = 0; row < MV_ROWS; row++)
            rows[row] = row + 1 < MV_ROWS ? rows[row + 1] : line;
    } while (mv_reading_next(r, &line));
    return MV_OK;
}

static mv_tile platform_tile(mv_line line, int x)
{
    if (x == 0 || line.text[x - 1] != '%')
        return MV_TILE_HILL_TOP_LEFT;
    return x + 1 < line.length && line.text[x + 1] == '%' ? MV_TILE_HILL_TOP
                                                          : MV_TILE_HILL_TOP_RIGHT;
}

static mv_tile tile_of(const mv_reading *r, mv_line line, int x, int row)
{
    const char glyph = line.text[x];
    const mv_tile above = row > 0 ? r->columns[x].tiles[row - 1] : MV_TILE_EMPTY;
    if (glyph == 't' || glyph == 'T')
        return mv_pipe_tile(x > 0 ? r->columns[x - 1].tiles[row] : MV_TILE_EMPTY, above);
    if (glyph == '%')
        return platform_tile(line, x);
    if ((glyph == 'b' || glyph == '*') && above == MV_TILE_MUZZLE)
        return MV_TILE_CANNON_NECK;
    if (glyph == '*' && above != MV_TILE_CANNON_NECK && above != MV_TILE_CANNON_POST)
        return MV_TILE_MUZZLE;
    return mv_legend[(uint8_t)glyph].tile;
}

static mv_status fill_cell(mv_reading *r, mv_line line, int x, int row)
{
    mv_level_column *column = &r->columns[x];
    const uint8_t glyph = (uint8_t)line.text[x];
    const mv_tile tile = tile_of(r, line, x, row);
    for (int higher = 0; tile == MV_TILE_MUZZLE && higher < row; higher++)
        r->stand_ins |= column->tiles[higher] == MV_TILE_MUZZLE ? MV_NO_SECOND_MUZZLE : 0;
    r->stand_ins |= mv_legend[glyph].stand_in;
    column->tiles[row] = (uint8_t)tile;
    column->spawns[row] =
        glyph == 'T' && tile == MV_TILE_PIPE_TOP_LEFT ? MV_PLANT : mv_legend[glyph].spawn;

    mv_level_shape *s = &r->shape;
    if (glyph == 'M' && s->start_x != UNMARKED)
        return mv_reading_refuse(r, line.number, x, "a second start; the first is at %d:%d",
                                 r->line_of_row[s->start_y], s->start_x + 1);
    if (glyph == 'M') {
        s->start_x = x;
        s->start_y = row;
    } else if (glyph == 'F') { /* of several, the framework takes the last */
        s->exit_x = x;
        s->exit_y = row + 1;
    }
    return MV_OK;
}

static bool is_solid(const mv_reading *r, int x, int row)
{
    return mv_tile_table[r->columns[x].tiles[row]].solid;
}

/* The row of a column's lowest cell with room to stand, or UNMARKED. */
static int lowest_floor(const mv_reading *r, int x)
{
    int row = MV_ROWS - 2;
    while (row >= 0 &&
           (is_solid(r, x, row) ||
            !(is_solid(r, x, row + 1) || mv_tile_table[r->columns[x].tiles[row + 1]].ledge)))
        row--;
    return row;
}

/* Whether the column is solid from the bottom up to that row. */
static bool is_wall(const mv_reading *r, int x, int top)
{
    while (top < MV_ROWS && is_solid(r, x, top))
        top++;
    return top == MV_ROWS;
}

/* The lowest floor of the first column that has one. But if that is the top of a cave's left wall,
 * then the floor under the cave's roof. */
static bool find_floor(const mv_reading *r, mv_cell *cell)
{
    int x = 0;
    while (x < r->shape.width && lowest_floor(r, x) == UNMARKED)
        x++;
    if (x == r->shape.width)
        return false;
    *cell = (mv_cell){x, lowest_floor(r, x)};
    const int roof = cell->y + 1;
    while (x < r->shape.width && is_wall(r, x, roof))
        x++;
    if (x == cell->x || x == r->shape.width || lowest_floor(r, x) < roof)
        return true;
    /* A roof may begin a few columns in, as in the VGLC's caves, where Mario drops in by a hole. */
    enum { WIDEST_ENTRANCE = 8 };
    for (int ahead = x; ahead < mv_min(x + WIDEST_ENTRANCE, r->shape.width); ahead++)
        for (int row = 0; row <= roof; row++)
            if (is_solid(r, ahead, row) && lowest_floor(r, ahead) > row)
                *cell = (mv_cell){x, lowest_floor(r, x)};
    return true;
}

/* The engine has no room for a 16th row. A start or an exit there moves down by one. */
static void drop_top_row(mv_reading *r, mv_line line)
{
    r->stand_ins |= first_drawn(line) < line.length ? MV_NO_TOP_ROW : 0;
    for (int x = 0; x < line.length; x++) {
        if (line.text[x] == 'M')
            r->shape.start_x = x;
        else if (line.text[x] == 'F')
            r->shape.exit_x = x;
    }
}

mv_status mv_read_characters(mv_reading *r, mv_line first)
{
    mv_line above = {0}, rows[MV_ROWS] = {0};
    MV_TRY(mv_reading_set_width(r, first.number, first.length));
    MV_TRY(gather_rows(r, first, &above, rows));
    mv_level_shape *s = &r->shape;
    *s = (mv_level_shape){s->width, UNMARKED, .exit_x = s->width - 1, .is_drawn = true};
    drop_top_row(r, above);
    for (int row = 0; row < MV_ROWS; row++) {
        r->line_of_row[row] = rows[row].number;
        for (int x = 0; x < rows[row].length; x++)
            if (rows[row].text[x] != '-')
                MV_TRY(fill_cell(r, rows[row], x, row));
    }
    mv_cell floor;
    if (!find_floor(r, &floor))
        return mv_reading_refuse(r, rows[MV_ROWS - 1].number, 0,
                                 "there is no floor to stand on anywhere");
    if (s->start_x == UNMARKED) {
        s->start_x = floor.x;
        s->start_y = floor.y;
    }
    return MV_OK;
}
