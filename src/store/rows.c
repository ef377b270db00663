#include "store/rows.h"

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

mv_status mv_rows_open(mv_rows *rows, hid_t file, const mv_sizes *sizes, bool has_population,
                       mv_error *error)
{
    size_t row_size = sizeof *rows->checksums;
    for (int i = 0; i < MV_ROW_FIELDS; i++) {
        /* Release 0.1.0 did not store the champion so far. */
        const bool is_absent = mv_row_fields[i].offset == offsetof(mv_generation, champion) &&
                               H5Lexists(file, mv_row_fields[i].name, H5P_DEFAULT) == 0;
        if (is_absent || (!has_population && mv_field_is_population(&mv_row_fields[i])))
            continue;
        MV_TRY(open_field(file, &mv_row_fields[i], sizes, &rows->fields[i].dataset, error));
        rows->fields[i].row_size = mv_field_row_size(&mv_row_fields[i], sizes);
        row_size += rows->fields[i].row_size;
    }
    MV_TRY(
        open_field(file, &mv_single_fields[MV_F_CHECKSUM], sizes, &rows->checksum_dataset, error));

    rows->capacity =
        mv_clamp((int)(BLOCK_BYTES / row_size), 1, mv_min(BLOCK_ROWS, sizes->of[MV_D_GENERATION]));
    for (int i = 0; i < MV_ROW_FIELDS; i++)
        if (rows->fields[i].row_size &&
            !(rows->fields[i].values = malloc((size_t)rows->capacity * rows->fields[i].row_size)))
            return MV_NO_MEMORY(error);
    rows->checksums = calloc((size_t)rows->capacity, sizeof *rows->checksums);
    return rows->checksums ? MV_OK : MV_NO_MEMORY(error);
}

void mv_rows_free(mv_rows *rows)
{
    for (int i = 0; i < MV_ROW_FIELDS; i++)
        free(rows->fields[i].values);
    free(rows->checksums);
    *rows = (mv_rows){0};
}

bool mv_rows_transfer(const mv_rows *rows, bool writing)
{
    for (int i = 0; i < MV_ROW_FIELDS; i++)
        if (rows->fields[i].values &&
            !mv_h5_transfer_rows(rows->fields[i].dataset, mv_row_fields[i].type, rows->first,
                                 rows->count, rows->fields[i].values, writing))
            return false;
    return mv_h5_transfer_rows(rows->checksum_dataset, MV_I64, rows->first, rows->count,
                               rows->checksums, writing);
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

static int64_t checksum_of(const mv_rows *rows, int slot)
{
    uint64_t hash = (uint64_t)rows->first + (uint64_t)slot;
    for (int i = 0; i < MV_ROW_FIELDS; i++)
        if (rows->fields[i].values && !mv_field_is_provenance(&mv_row_fields[i]))
            hash = mv_hash_bytes(hash, slot_of(rows, i, slot), rows->fields[i].row_size);
    return (int64_t)hash;
}

void mv_rows_push(mv_rows *rows, const mv_generation *generation)
{
    const int slot = rows->count++;
    for (int i = 0; i < MV_ROW_FIELDS; i++)
        if (rows->fields[i].values)
            memcpy(slot_of(rows, i, slot), member_of(generation, &mv_row_fields[i]),
                   rows->fields[i].row_size);
    rows->checksums[slot] = checksum_of(rows, slot);
}

bool mv_rows_get(const mv_rows *rows, int index, mv_generation *generation)
{
    const int slot = index - rows->first;
    for (int i = 0; i < MV_ROW_FIELDS; i++)
        if (rows->fields[i].values)
            memcpy(member_of(generation, &mv_row_fields[i]), slot_of(rows, i, slot),
                   rows->fields[i].row_size);
    return rows->checksums[slot] == checksum_of(rows, slot);
}
