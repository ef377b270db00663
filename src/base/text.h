/* Reading the text files that people type: rules, tables, options, lists. */
#ifndef MV_BASE_TEXT_H
#define MV_BASE_TEXT_H

#include <locale.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

enum { MV_MAX_TEXT_BYTES = 16 << 20 };

/* Reads a whole file, or a pipe. The caller frees `*text`. */
mv_status mv_text_load(const char *path, char **text, mv_error *error);

/* Walks over text, cutting it in place. */
typedef struct mv_lines {
    char *rest;
    int number;     /* of the line last returned, from 1 */
    bool has_paths; /* so quotes keep their text, and a # within a word starts no comment */
} mv_lines;

/* Starts after the byte-order mark, if there is one. */
mv_lines mv_lines_of(char *text);
/* The next line that holds more than separators and a # comment, without the comment; or NULL. */
char *mv_lines_next(mv_lines *lines);

/* Ends the message about a line that may have been meant as a title. */
#define MV_TITLE_HINT "; if the line is a title, put a # before it"

/* Whether it starts with a #, but for a spreadsheet's error such as #REF!, whose row is data. */
bool mv_text_is_comment(const char *text);
/* Past the end of this line. */
char *mv_text_next_line(char *text);

/* Cuts off the next run of characters that are not `separators`; NULL if there is none. */
char *mv_text_word(char **rest, const char *separators);
/* Cuts white space and one pair of quotes from both ends. */
char *mv_text_trim(char *text);
/* Equality that ignores ASCII case, and takes '-' and '_' for the same. */
bool mv_text_same(const char *a, const char *b);
bool mv_text_ends_with(const char *text, const char *suffix);

/* A file's name may be any bytes. Those that are not UTF-8 become \xE9 and so on, in the buffer,
 * which it returns. What does not fit is left out. */
const char *mv_text_as_utf8(const char *text, char *buffer, size_t size);
/* Pages and pictures are passed on, so a path keeps only the folders that tell it from the others.
 */
const char *mv_text_short_path(const char *path, const char *const *others, int count);

/* The host program's locale may have a decimal comma. These set it aside, for this thread. */
locale_t mv_text_enter_c_locale(void);
void mv_text_leave_c_locale(locale_t host);

/* Each takes the whole text or fails. Numbers are decimal and finite. */
bool mv_text_integer(const char *text, int64_t *value);
bool mv_text_real(const char *text, double *value);

/* Keeps the closest of the candidates offered, if it could be a slip of the fingers. */
typedef struct mv_suggestion {
    const char *typed;
    const char *best; /* NULL while nothing is close */
    int distance;
} mv_suggestion;

void mv_suggestion_offer(mv_suggestion *suggestion, const char *candidate);

#endif
