#include "store/rows.h"

#include <math.h>
#include <stdlib.h>

#include "base/util.h"

enum { BLOCK_BYTES = 16 << 20, BLOCK_ROWS = 1 << 16 };

static mv_status open_field(hid_t file, const mv_field *field, const mv_sizes *sizes,
                            hid_t *dataset, mv_error *error)
{
    const mv_h5_extent extent = mv_field_extent(field, sizes);
    *dataset = mv_h5_open(file, field->name, &extent);
    return *dataset < 0 ? MV_REFUSE(error, "'%s' is missing or misshapen", field->name) : MV_OK;
}

mv_status mv_rows_open(mv_rows *rows, hid_t file, const mv_sizes *sizes, mv_error *error)
{
    size_t row_size = 2 * sizeof(int64_t);
    for (int i = 0; i < MV_ROW_FIELDS; i++) {
        if (!mv_field_is_present(&sizes->rows[i], sizes))
            continue;
        MV_TRY(open_field(file, &sizes->rows[i], sizes, &rows->fields[i].dataset, error));
        rows->fields[i].row_size = mv_field_row_size(&sizes->rows[i], sizes);
        row_size += rows->fields[i].row_size;
    }
    rows->sizes = sizes;

    rows->capacity =
        mv_clamp((int)(BLOCK_BYTES / row_size), 1, mv_min(BLOCK_ROWS, sizes->of[MV_D_GENERATION]));
    for (int i = 0; i < MV_ROW_FIELDS; i++)
        if (rows->fields[i].row_size &&
            !(rows->fields[i].values = malloc((size_t)rows->capacity * rows->fields[i].row_size)))
            return MV_NO_MEMORY(error);
    for (int i = 0; i < (sizes->parts & (MV_HAS_BIRTHS | MV_OPTIONAL_PARTS) ? 2 : 1); i++) {
        MV_TRY(open_field(file, &mv_single_fields[MV_F_CHECKSUM + i], sizes,
                          &rows->checksums[i].dataset, error));
        if (!(rows->checksums[i].values = calloc((size_t)rows->capacity, sizeof(int64_t))))
            return MV_NO_MEMORY(error);
    }
    return MV_OK;
}

void mv_rows_free(mv_rows *rows)
{
    for (int i = 0; i < MV_ROW_FIELDS; i++)
        free(rows->fields[i].values);
    free(rows->checksums[0].values);
    free(rows->checksums[1].values);
    *rows = (mv_rows){0};
}

bool mv_rows_transfer(const mv_rows *rows, bool writing)
{
    for (int i = 0; i < MV_ROW_FIELDS; i++)
        if (rows->fields[i].values &&
            !mv_h5_transfer_rows(rows->fields[i].dataset, rows->sizes->rows[i].type, rows->first,
                                 rows->count, rows->fields[i].values, writing))
            return false;
    for (int i = 0; i < MV_COUNT(rows->checksums); i++)
        if (rows->checksums[i].values &&
            !mv_h5_transfer_rows(rows->checksums[i].dataset, MV_I64, rows->first, rows->count,
                                 rows->checksums[i].values, writing))
            return false;
    return true;
}

static void *member_of(const mv_generation *generation, const mv_field *field)
{
    void *member = (char *)generation + field->offset;
    if (field->dimensions[1] != MV_NO_DIMENSION)
        memcpy(&member, member, sizeof member);
    return member;
}

static char *slot_of(const mv_rows *rows, int field, int slot)
{
    return rows->fields[field].values + (size_t)slot * rows->fields[field].row_size;
}

static int64_t checksum_of(const mv_rows *rows, int slot, bool is_second)
{
    uint64_t hash = (uint64_t)rows->first + (uint64_t)slot;
    for (int i = 0; i < MV_ROW_FIELDS; i++)
        if (rows->fields[i].values && !mv_field_is_provenance(&rows->sizes->rows[i]) &&
            mv_field_has_second_checksum(&rows->sizes->rows[i]) == is_second)
            hash = mv_hash_bytes(hash, slot_of(rows, i, slot), rows->fields[i].row_size);
    return (int64_t)hash;
}

bool mv_rows_reserve(mv_rows *rows, int room)
{
    mv_rows blank = *rows;
    const int count = mv_min(rows->capacity, room);
    for (int i = 0; i < MV_ROW_FIELDS; i++) {
        const size_t size = mv_h5_type_size(rows->sizes->rows[i].type);
        for (size_t at = 0; at < (size_t)count * rows->fields[i].row_size; at += size)
            memcpy(rows->fields[i].values + at, mv_h5_fill_value(rows->sizes->rows[i].type), size);
    }
    for (int i = 0; i < count; i++)
        rows->checksums[0].values[i] = rows->checksums[1].values[i] = INT64_MIN;
    for (blank.first = 0; blank.first < room; blank.first += count) {
        blank.count = mv_min(count, room - blank.first);
        if (!mv_rows_transfer(&blank, true))
            return false;
    }
    return true;
}

void mv_rows_push(mv_rows *rows, const mv_generation *generation)
{
    const int slot = rows->count++;
    for (int i = 0; i < MV_ROW_FIELDS; i++)
        if (rows->fields[i].values)
            memcpy(slot_of(rows, i, slot), member_of(generation, &rows->sizes->rows[i]),
                   rows->fields[i].row_size);
    for (int i = 0; i < MV_COUNT(rows->checksums); i++)
        rows->checksums[i].values[slot] = checksum_of(rows, slot, i);
}

bool mv_rows_get(const mv_rows *rows, int index, mv_generation *generation)
{
    const int slot = index - rows->first;
    const size_t individuals = (size_t)rows->sizes->of[MV_D_INDIVIDUAL];
    /* What a file of format 1 does not say. */
    generation->behaviour_diversity = NAN;
    generation->champion = MV_UNKNOWN;
    memset(generation->mate, MV_UNKNOWN, individuals * sizeof *generation->mate);
    memset(generation->operators, MV_UNKNOWN, individuals);
    for (int i = 0; i < MV_ROW_FIELDS; i++)
        if (rows->fields[i].values)
            memcpy(member_of(generation, &rows->sizes->rows[i]), slot_of(rows, i, slot),
                   rows->fields[i].row_size);
    for (int i = 0; i < MV_COUNT(rows->checksums); i++)
        if (rows->checksums[i].values &&
            rows->checksums[i].values[slot] != checksum_of(rows, slot, i))
            return false;
    return true;
}
