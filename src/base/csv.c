#include "base/csv.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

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
    const bool is_exact = quoted && r->keeps_quoted_spaces;
    from += quoted;
    char *to = *field = from;
    const int first_line = r->lines_read;
    for (; *from && (quoted || (*from != r->separator && !strchr("\r\n", *from))); from++) {
        if (quoted && *from == '"' && from[1] != '"') {
            /* This one opens a later row's field, and the rows between would be swallowed. */
            if (r->lines_read > first_line && from[1] != r->separator && !strchr("\r\n", from[1]))
                return '"';
            quoted = false;
            continue;
        }
        from += quoted && *from == '"';
        r->lines_read += *from == '\n' || (*from == '\r' && from[1] != '\n');
        *to++ = *from;
    }
    const char end = *from;
    r->rest = from + (end == '\r' && from[1] == '\n' ? 2 : end != '\0');
    while (!is_exact && to > *field && is_padding(r, to[-1]))
        to--;
    *to = '\0';
    *field += is_exact ? 0 : strspn(*field, " \t");
    return (char)(quoted ? '"' : end);
}

/* Judged before the row is cut, since a quote in a comment need not be closed. */
static mv_status check_comment(const mv_csv_reader *r, bool *is_comment, mv_error *error)
{
    const char *start = r->rest + strspn(r->rest, " \t");
    const bool quoted = *start == '"';
    const char *hash = start + quoted;
    *is_comment = mv_text_is_comment(hash);
    if (!*is_comment || r->hash == MV_HASH_IS_COMMENT || hash[1] == ' ' ||
        !memchr(hash, r->separator, strcspn(hash, "\r\n")))
        return MV_OK;
    *is_comment = false;
    if (quoted || (r->hash == MV_HASH_NUMBERS_NAMES && isdigit((unsigned char)hash[1])))
        return MV_OK;
    return MV_REFUSE(error, "the # may start a comment or a name; put a space after it, or quotes "
                            "around the name");
}

mv_status mv_csv_read(mv_csv_reader *reader, mv_csv_row *row, mv_error *error)
{
    while (*reader->rest) {
        row->line = ++reader->lines_read;
        bool is_comment;
        MV_TRY(check_comment(reader, &is_comment, error));
        if (is_comment) {
            reader->rest = mv_text_next_line(reader->rest);
            continue;
        }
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
        if (!is_empty)
            return MV_OK;
    }
    row->count = 0;
    return MV_OK;
}

mv_status mv_csv_refuse_total(const mv_csv_row *row, mv_error *error)
{
    const char *label = row->count > 0 ? row->fields[0] : "";
    if (mv_text_same(label, "total") || mv_text_same(label, "sum"))
        return MV_REFUSE(error, "'%s' may be a row of sums; remove it, or rename it", label);
    return MV_OK;
}

mv_status mv_csv_read_header(mv_csv_reader *reader, mv_csv_row *row, mv_error *error)
{
    MV_TRY(mv_csv_read(reader, row, error));
    while (row->count > 0 && !*row->fields[row->count - 1])
        row->count--;
    return MV_OK;
}

mv_status mv_csv_read_under(mv_csv_reader *reader, int width, mv_csv_row *row, mv_error *error)
{
    MV_TRY(mv_csv_read(reader, row, error));
    while (row->count > width && !*row->fields[row->count - 1])
        row->count--;
    if (row->count > 0 && row->count != width)
        return MV_REFUSE(error, "%d fields under a header of %d", row->count, width);
    return mv_csv_refuse_total(row, error);
}

int mv_csv_column(const mv_csv_row *header, const char *name)
{
    for (int i = 0; i < header->count; i++)
        if (mv_text_same(header->fields[i], name))
            return i;
    return -1;
}

/* On a copy, since reading cuts a line up. */
static int likeness_of_line(const char *text, char separator, mv_csv_likeness *likeness)
{
    char *copy = strndup(text, strcspn(text, "\r\n"));
    if (!copy)
        return -1;
    mv_csv_row row;
    const bool is_row =
        mv_csv_read(&(mv_csv_reader){copy, separator}, &row, NULL) == MV_OK && row.count > 0;
    const int found = is_row ? likeness(&row) : 0;
    free(copy);
    return found;
}

bool mv_csv_find_header(char *text, mv_csv_likeness *likeness, mv_csv_reader *reader)
{
    enum { MOST_TITLE_LINES = 100 };
    static const char separators[] = {'\0', ',', ';', '\t', '|'};
    text = mv_lines_of(text).rest;
    *reader = (mv_csv_reader){text, ','};
    int best = 0;
    for (int line = 0; *text && line <= MOST_TITLE_LINES; line++) {
        for (size_t i = 0; i < sizeof separators; i++) {
            const int found = likeness_of_line(text, separators[i], likeness);
            if (found < 0)
                return best > 0;
            if (found > best) {
                *reader = (mv_csv_reader){text, separators[i], line};
                best = found;
            }
        }
        text = mv_text_next_line(text);
    }
    return best > 0;
}

/* Text that seems marked already is marked too, so that unmarking gives it back. */
static bool needs_mark(const char *text)
{
    text += strspn(text, "'");
    return *text && strchr("=+-@", *text);
}

const char *mv_csv_unmarked(const char *field)
{
    return field + (*field == '\'' && needs_mark(field));
}

void mv_csv_print_field(const char *text, bool marked, FILE *file)
{
    const char *quote =
        strpbrk(text, ",;\t\"\r\n") || *text == ' ' || mv_text_ends_with(text, " ") ? "\"" : "";
    fputs(quote, file);
    if (marked && needs_mark(text))
        fputc('\'', file);
    for (; *text; text++) {
        if (*text == '"')
            fputc('"', file);
        fputc(*text, file);
    }
    fputs(quote, file);
}
