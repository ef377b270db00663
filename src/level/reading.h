/* What the readers of levels share. */
#ifndef MV_LEVEL_READING_H
#define MV_LEVEL_READING_H

#include "level/list.h"

enum { MV_LARGEST_CROWD = 200, MV_CROWD_SPAN = 32 };

typedef struct mv_line {
    const char *text;
    int length; /* without white space at its end */
    int number; /* from 1 */
} mv_line;

typedef struct mv_reading {
    const char *name, *rest, *end;
    bool is_for_2019;
    int lines_read;
    int line_of_row[MV_ROWS]; /* for messages */
    mv_level_shape shape;
    mv_level_column *columns; /* owned */
    unsigned stand_ins;
    mv_error *error;
} mv_reading;

/* False at the end of the text. */
bool mv_reading_next(mv_reading *r, mv_line *line);
/* `column` counts from 0. It returns MV_BAD_INPUT. */
mv_status mv_reading_refuse(const mv_reading *r, int line, int column, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
/* Makes so many empty columns, unless they are too many. */
mv_status mv_reading_set_width(mv_reading *r, int line, int width);

/* Refuses a character that is not in the legend, and a row of another width. */
mv_status mv_reading_check_row(const mv_reading *r, mv_line line, int width);

/* Each is given the first line that is not blank. */
mv_status mv_read_characters(mv_reading *r, mv_line first);
mv_status mv_read_for_2019(mv_reading *r, mv_line first);
mv_status mv_read_tiles(mv_reading *r, mv_line first);

#endif
