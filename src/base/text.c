#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <iconv.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/util.h"

mv_status mv_text_load(const char *path, char **text, mv_error *error)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return MV_REFUSE(error, "%s: %s", path, strerror(errno));

    mv_status status = MV_OK;
    /* Pages that the file does not reach are never touched, so they cost nothing. */
    char *bytes = malloc(MV_MAX_TEXT_BYTES + 1);
    const size_t size = bytes ? fread(bytes, 1, MV_MAX_TEXT_BYTES + 1, file) : 0;
    if (ferror(file))
        status = MV_REFUSE(error, "%s: %s", path, strerror(errno));
    else if (size > MV_MAX_TEXT_BYTES)
        status = MV_REFUSE(error, "%s: larger than the limit of %d MiB for a text file", path,
                           MV_MAX_TEXT_BYTES >> 20);
    else if (bytes && memchr(bytes, 0, size))
        status = MV_REFUSE(error, "%s: binary or UTF-16; save it as plain UTF-8 text", path);
    else if (!bytes || !(*text = strndup(bytes, size)))
        status = MV_NO_MEMORY(error);
    free(bytes);
    fclose(file);
    return status;
}

mv_lines mv_lines_of(char *text)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    const size_t length = strlen(byte_order_mark);
    return (mv_lines){.rest = strncmp(text, byte_order_mark, length) == 0 ? text + length : text};
}

bool mv_text_is_comment(const char *text)
{
    static const char *const errors[] = {"#DIV/0!", "#N/A",    "#NAME?",  "#NULL!", "#NUM!",
                                         "#REF!",   "#VALUE!", "#SPILL!", "#CALC!"};
    for (int i = 0; i < MV_COUNT(errors); i++)
        if (strncmp(text, errors[i], strlen(errors[i])) == 0)
            return false;
    return *text == '#';
}

char *mv_text_next_line(char *text)
{
    text += strcspn(text, "\r\n");
    return text + (text[0] == '\r' && text[1] == '\n' ? 2 : text[0] != '\0');
}

static void cut_comment(char *line, bool has_paths)
{
    char *c = line;
    for (; *c; c++) {
        if (has_paths && c > line && *c == '"' && strchr(c + 1, '"'))
            c = strchr(c + 1, '"');
        else if (mv_text_is_comment(c) && (!has_paths || c == line || strchr(" \t\"", c[-1])))
            break;
    }
    *c = '\0';
}

/* Text pasted from a page has them, and they look like any space. But one that may divide
 * thousands stays, so that the number is refused and not split. */
static void blank_no_break_spaces(char *line, bool has_paths)
{
    const char *end = line + strcspn(line, has_paths ? "\"" : "");
    for (char *c = line; (c = strstr(c, "\xC2\xA0")) && c < end; c += 2)
        if (c == line || !isdigit((unsigned char)c[-1]) || strspn(c + 2, "0123456789") != 3)
            c[0] = c[1] = ' ';
}

char *mv_lines_next(mv_lines *lines)
{
    while (*lines->rest) {
        char *line = lines->rest;
        lines->rest = mv_text_next_line(line);
        lines->number++;
        line[strcspn(line, "\r\n")] = '\0';
        blank_no_break_spaces(line, lines->has_paths);
        cut_comment(line, lines->has_paths);
        if (line[strspn(line, " \t\f\v,;\"")] != '\0')
            return line;
    }
    return NULL;
}

char *mv_text_word(char **rest, const char *separators)
{
    char *word = *rest + strspn(*rest, separators);
    char *end = word + strcspn(word, separators);
    *rest = end + (*end != '\0');
    *end = '\0';
    return *word ? word : NULL;
}

char *mv_text_trim(char *text)
{
    text += strspn(text, " \t");
    size_t length = strlen(text);
    while (length > 0 && (text[length - 1] == ' ' || text[length - 1] == '\t'))
        length--;
    if (length >= 2 && (text[0] == '"' || text[0] == '\'') && text[length - 1] == text[0]) {
        text++;
        length -= 2;
    }
    text[length] = '\0';
    return text;
}

static int folded(char character)
{
    return character == '_' ? '-' : tolower((unsigned char)character);
}

bool mv_text_same(const char *a, const char *b)
{
    while (*a && folded(*a) == folded(*b)) {
        a++;
        b++;
    }
    return *a == *b;
}

bool mv_text_ends_with(const char *text, const char *suffix)
{
    const size_t length = strlen(text), suffix_length = strlen(suffix);
    return length >= suffix_length && mv_text_same(text + length - suffix_length, suffix);
}

const char *mv_text_as_utf8(const char *text, char *buffer, size_t size)
{
    iconv_t check = iconv_open("UTF-8", "UTF-8");
    const bool is_open = (intptr_t)check != -1;
    char *from = (char *)text, *to = buffer;
    size_t left = strlen(text), room = size - 1;
    while (is_open && iconv(check, &from, &left, &to, &room) == (size_t)-1 && errno != E2BIG &&
           room >= 4) {
        to += sprintf(to, "\\x%02X", (unsigned char)*from++);
        room -= 4;
        left--;
    }
    *to = '\0';
    if (is_open)
        iconv_close(check);
    return buffer;
}

static bool has_tail(const char *path, const char *tail)
{
    const size_t length = strlen(path), tail_length = strlen(tail);
    return length >= tail_length && strcmp(path + length - tail_length, tail) == 0 &&
           (length == tail_length || path[length - tail_length - 1] == '/');
}

const char *mv_text_short_path(const char *path, const char *const *others, int count)
{
    for (const char *tail = path + strlen(path); tail > path; tail--) {
        bool is_distinct = *tail && tail[-1] == '/';
        for (int i = 0; is_distinct && i < count; i++)
            is_distinct = strcmp(others[i], path) == 0 || !has_tail(others[i], tail);
        if (is_distinct)
            return tail;
    }
    return path;
}

bool mv_text_integer(const char *text, int64_t *value)
{
    char *end;
    errno = 0;
    *value = strtoll(text, &end, 10);
    return end != text && *end == '\0' && errno == 0;
}

locale_t mv_text_enter_c_locale(void)
{
    const locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    return plain ? uselocale(plain) : NULL;
}

void mv_text_leave_c_locale(locale_t host)
{
    if (host)
        freelocale(uselocale(host));
}

bool mv_text_real(const char *text, double *value)
{
    char *end;
    const locale_t host = mv_text_enter_c_locale();
    *value = strtod(text, &end);
    mv_text_leave_c_locale(host);
    return end != text && *end == '\0' && isfinite(*value) && !strpbrk(text, "xX");
}

enum { LONGEST_NAME = 40 };

/* Edits that turn `a` into `b`, a swap of neighbours being one. */
static int edit_distance(const char *a, int a_length, const char *b, int b_length)
{
    int cost[LONGEST_NAME + 1][LONGEST_NAME + 1] = {{0}};
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = mv_min(mv_min(cost[i - 1][j], cost[i][j - 1]) + 1,
                                cost[i - 1][j - 1] + (folded(a[i - 1]) != folded(b[j - 1])));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = mv_min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[a_length][b_length];
}

void mv_suggestion_offer(mv_suggestion *suggestion, const char *candidate)
{
    const int typed = (int)strnlen(suggestion->typed, LONGEST_NAME);
    const int offered = (int)strnlen(candidate, LONGEST_NAME);
    const int distance = edit_distance(suggestion->typed, typed, candidate, offered);
    const bool abbreviates = typed >= 3 && strncmp(suggestion->typed, candidate, typed) == 0;
    if ((abbreviates || distance <= 1 + typed / 4) &&
        (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}
