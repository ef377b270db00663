/* What numpy.save() writes of an array of integers: [row, column], or [level, row, column]. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "level/arrays.h"

enum { LONGEST_HEADER = 1024, MOST_AXES = 3 };

typedef struct array {
    const uint8_t *data;
    size_t size;
    int item_size;
    bool is_signed, is_big_endian, is_by_column;
    int axes;
    long long shape[MOST_AXES];
} array;

static const char *value_of(const char *header, const char *key)
{
    const char *at = strstr(header, key);
    return at ? at + strlen(key) + strspn(at + strlen(key), ": ") : "";
}

static bool read_type(const char *text, array *a)
{
    if (strlen(text) < 5 || text[0] != '\'' || !strchr("<>|", text[1]) || !strchr("iu", text[2]) ||
        !strchr("1248", text[3]) || text[4] != '\'')
        return false;
    a->is_big_endian = text[1] == '>';
    a->is_signed = text[2] == 'i';
    a->item_size = text[3] - '0';
    return true;
}

static bool read_shape(const char *text, array *a)
{
    if (*text++ != '(')
        return false;
    for (char *end; *text != ')'; text = end + strspn(end, ", ")) {
        const long long extent = strtoll(text, &end, 10);
        if (end == text || extent < 1 || a->axes == MOST_AXES)
            return false;
        a->shape[a->axes++] = extent;
    }
    if (a->axes == 2) {
        a->shape[2] = a->shape[1];
        a->shape[1] = a->shape[0];
        a->shape[0] = 1;
    }
    return a->axes >= 2;
}

static mv_status read_header(const mv_array_reading *r, const uint8_t *bytes, size_t size, array *a)
{
    /* Version 1 gives the header's length in two bytes, and later ones in four. */
    const size_t start = size > 6 && bytes[6] == 1 ? 10 : 12;
    size_t length = 0;
    for (size_t i = start; size >= start && i-- > 8;)
        length = length << 8 | bytes[i];
    if (size < start + length || length >= LONGEST_HEADER)
        return MV_REFUSE(r->error, "%s: its NumPy header is damaged", r->name);
    char header[LONGEST_HEADER];
    memcpy(header, bytes + start, length);
    header[length] = '\0';
    *a = (array){bytes + start + length, size - start - length,
                 .is_by_column = *value_of(header, "'fortran_order'") == 'T'};
    if (!read_type(value_of(header, "'descr'"), a))
        return MV_REFUSE(r->error, "%s: tile numbers are integers; save it with .astype(int)",
                         r->name);
    if (!read_shape(value_of(header, "'shape'"), a))
        return MV_REFUSE(
            r->error, "%s: its shape is not (rows, columns) or (levels, rows, columns)", r->name);
    if (a->shape[0] > MV_MAX_LISTED_LEVELS || a->shape[1] > MV_MAX_ROWS ||
        a->shape[2] > MV_MAX_LENGTH)
        return MV_REFUSE(r->error, "%s: more than the limit of %d levels, %d rows or %d columns",
                         r->name, MV_MAX_LISTED_LEVELS, MV_MAX_ROWS, MV_MAX_LENGTH);
    if ((long long)a->size != a->shape[0] * a->shape[1] * a->shape[2] * a->item_size)
        return MV_REFUSE(r->error, "%s: its size does not fit its shape; is it cut short?",
                         r->name);
    return MV_OK;
}

static int64_t item_at(const array *a, int level, int row, int x)
{
    const long long *s = a->shape;
    const long long index =
        a->is_by_column ? (x * s[1] + row) * s[0] + level : (level * s[1] + row) * s[2] + x;
    const uint8_t *item = a->data + index * a->item_size;
    const uint8_t top = item[a->is_big_endian ? 0 : a->item_size - 1];
    uint64_t bits = a->is_signed && top > INT8_MAX ? UINT64_MAX : 0;
    for (int i = 0; i < a->item_size; i++)
        bits = bits << 8 | item[a->is_big_endian ? i : a->item_size - 1 - i];
    return (int64_t)bits;
}

mv_status mv_read_npy(mv_array_reading *r, const char *bytes, size_t size)
{
    array a;
    MV_TRY(read_header(r, (const uint8_t *)bytes, size, &a));
    for (int level = 0; level < a.shape[0]; level++) {
        for (int row = 0; row < a.shape[1]; row++) {
            for (int x = 0; x < a.shape[2]; x++)
                if (!mv_array_add_tile(r, item_at(&a, level, row, x)))
                    return MV_REFUSE(r->error,
                                     "%s: the tile number %" PRId64
                                     ", in level %d at [%d, %d], is not in --legend",
                                     r->name, item_at(&a, level, row, x), level, row, x);
            r->text[r->size++] = '\n';
        }
        MV_TRY(mv_array_end_level(r, a.axes == MOST_AXES ? level : -1));
    }
    return MV_OK;
}
