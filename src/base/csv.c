#include "base/csv.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

static bool is_padding(const mv_csv_reader *r, char c)
{
    return (c == ' ' || c == '\t') && c != r->separator;
}

/* Returns the character that ended the field, or '"' if a quote was left open. */
static char cut_field(mv_csv_reader *r, char **field)
{
    char *from = r->rest;
    while (is_padding(r, *from))
        from++;
    bool quoted = *from == '"';
    from += quoted;
    char *to = *field = from;
    for (; *from && (quoted || (*from != r->separator && !strchr("\r\n", *from))); from++) {
        if (quoted && *from == '"' && from[1] != '"') {
            quoted = false;
            continue;
        }
        from += quoted && *from == '"';
        r->lines_read += *from == '\n';
        *to++ = *from;
    }
    const char end = *from;
    r->rest = from + (end == '\r' && from[1] == '\n' ? 2 : end != '\0');
    while (to > *field && is_padding(r, to[-1]))
        to--;
    *to = '\0';
    *field += strspn(*field, " \t");
    return (char)(quoted ? '"' : end);
}

/* A spreadsheet's errors, such as #N/A and #DIV/0!, are values. So is #1 in a row of several. */
static bool is_comment(const mv_csv_row *row)
{
    const char *field = row->fields[0];
    return field[0] == '#' && strcmp(field, "#N/A") != 0 &&
           (strchr(field, ' ') || !strpbrk(field, "!?")) &&
           !(row->count > 1 && isdigit((unsigned char)field[1]));
}

mv_status mv_csv_read(mv_csv_reader *reader, mv_csv_row *row, mv_error *error)
{
    while (*reader->rest) {
        row->line = ++reader->lines_read;
        row->count = 0;
        bool is_empty = true;
        char end;
        do {
            char *field;
            end = cut_field(reader, &field);
            if (end == '"')
                return MV_REFUSE(error, "a quote is never closed");
            is_empty &= !*field;
            if (row->count < MV_CSV_MOST_FIELDS)
                row->fields[row->count++] = field;
            else if (*field)
                return MV_REFUSE(error, "more than the limit of %d columns", MV_CSV_MOST_FIELDS);
        } while (end && end == reader->separator);
        if (!is_empty && !is_comment(row))
            return MV_OK;
    }
    row->count = 0;
    return MV_OK;
}

void mv_csv_print_field(const char *text, FILE *file)
{
    const char *quote = strpbrk(text, ",\"\r\n") ? "\"" : "";
    fputs(quote, file);
    for (; *text; text++) {
        if (*text == '"')
            fputc('"', file);
        fputc(*text, file);
    }
    fputs(quote, file);
}
