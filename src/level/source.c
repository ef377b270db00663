#include "level/source.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/text.h"
#include "level/arrays.h"

typedef enum format { TEXT, JSON, JSON_OBJECT, JSON_STRINGS, NPY } format;

static bool is_one_of(char character, const char *set)
{
    return character && strchr(set, character);
}

/* A pipe's side is a bracket too, but no level begins with two of them and then a number. */
static format format_of(const char *bytes, size_t size)
{
    if (size >= 6 && memcmp(bytes, "\x93NUMPY", 6) == 0)
        return NPY;
    const char *at = bytes, *end = bytes + size;
    int depth = 0;
    for (; at < end && is_one_of(*at, "[ \t\r\n"); at++)
        depth += *at == '[';
    const char *next = at + (at < end);
    while (next < end && is_one_of(*next, " \t\r\n"))
        next++;
    if (next < end && *at == '{' && *next == '"')
        return JSON_OBJECT;
    const bool has_data =
        at < end && (is_one_of(*at, "0345678\"9") || memchr(at, ',', (size_t)(end - at)));
    return depth == 0 || !has_data ? TEXT : *at == '"' ? JSON_STRINGS : JSON;
}

mv_status mv_array_end_level(mv_array_reading *r, int index)
{
    char name[PATH_MAX + 16];
    if (index < 0)
        snprintf(name, sizeof name, "%s", r->name);
    else
        snprintf(name, sizeof name, "%s[%d]", r->name, index);
    const size_t size = r->size;
    r->size = 0;
    return r->sink.take(r->sink.context, r->text, size, name, r->error);
}

static mv_status read_text(const char *bytes, size_t size, const char *name,
                           const mv_mapping *mapping, mv_level_sink sink, mv_error *error)
{
    if (size > MV_MAX_TEXT_BYTES)
        return MV_REFUSE(error, "%s: larger than the limit of %d MiB for a text file", name,
                         MV_MAX_TEXT_BYTES >> 20);
    if (memchr(bytes, 0, size))
        return MV_REFUSE(error, "%s: binary or UTF-16; save it as plain UTF-8 text", name);
    if (!mapping->is_given)
        return sink.take(sink.context, bytes, size, name, error);
    char *text = malloc(size + 1);
    if (!text)
        return MV_NO_MEMORY(error);
    for (size_t i = 0; i < size; i++) {
        const char mapped = mapping->of_character[(uint8_t)bytes[i]];
        text[i] = (char)(mapped ? mapped : bytes[i]);
    }
    const mv_status status = sink.take(sink.context, text, size, name, error);
    free(text);
    return status;
}

mv_status mv_source_read(const char *bytes, size_t size, const char *name,
                         const mv_mapping *mapping, mv_level_sink sink, mv_error *error)
{
    const size_t mark = size >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    bytes += mark;
    size -= mark;
    const format f = format_of(bytes, size);
    if (f == TEXT)
        return read_text(bytes, size, name, mapping, sink, error);
    if (f == JSON_OBJECT || f == JSON_STRINGS)
        return MV_REFUSE(error,
                         "%s:1:1: it seems to be a JSON %s, and a level is plain text or an array "
                         "of rows of tile numbers",
                         name, f == JSON_OBJECT ? "object" : "array of strings");
    if (!mapping->is_given)
        return MV_REFUSE(error,
                         "%s: it seems to be a %s array of tile numbers, which each project "
                         "numbers in its own way; say what they mean, as in --legend 0=X,1=S,2=-",
                         name, f == JSON ? "JSON" : "NumPy");
    mv_array_reading r = {name, mapping, sink, malloc((size_t)MV_MAX_ROWS * (MV_MAX_LENGTH + 1)),
                          .error = error};
    const mv_status status =
        r.text ? (f == JSON ? mv_read_json : mv_read_npy)(&r, bytes, size) : MV_NO_MEMORY(error);
    free(r.text);
    return status;
}

/* `room` is its size and 1, if that is known; a pipe's is not. */
static mv_status read_all(FILE *file, size_t room, char **bytes, size_t *size, mv_error *error)
{
    for (; room <= MV_MAX_SOURCE_BYTES + 1;
         room = room <= MV_MAX_SOURCE_BYTES / 2 || room > MV_MAX_SOURCE_BYTES
                    ? 2 * room
                    : MV_MAX_SOURCE_BYTES + 1) {
        char *larger = realloc(*bytes, room);
        if (!larger)
            return MV_NO_MEMORY(error);
        *bytes = larger;
        *size += fread(larger + *size, 1, room - *size, file);
        if (*size < room)
            return ferror(file) ? MV_REFUSE(error, "%s", strerror(errno)) : MV_OK;
    }
    return MV_REFUSE(error, "larger than the limit of %d MiB for a file of levels",
                     MV_MAX_SOURCE_BYTES >> 20);
}

mv_status mv_source_load(const char *path, const mv_mapping *mapping, mv_level_sink sink,
                         mv_error *error)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return MV_REFUSE(error, "%s: %s", path, strerror(errno));
    struct stat facts;
    const size_t room = fstat(fileno(file), &facts) == 0 && S_ISREG(facts.st_mode)
                            ? (size_t)facts.st_size + 1
                            : BUFSIZ;
    char *bytes = NULL;
    size_t size = 0;
    mv_status status = read_all(file, room, &bytes, &size, error);
    fclose(file);
    if (status == MV_OK)
        status = mv_source_read(bytes, size, path, mapping, sink, error);
    else
        mv_error_prefix(error, "%s", path);
    free(bytes);
    return status;
}
