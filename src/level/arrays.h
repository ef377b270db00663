/* What the readers of arrays of tile numbers share. */
#ifndef MV_LEVEL_ARRAYS_H
#define MV_LEVEL_ARRAYS_H

#include "level/mapping.h"
#include "level/sink.h"
#include "marevo/levels.h"

typedef struct mv_array_reading {
    const char *name;
    const mv_mapping *mapping;
    mv_level_sink sink;
    char *text; /* of the level so far, with room for the largest */
    size_t size;
    mv_error *error;
} mv_array_reading;

/* False if the legend lacks the number. */
static inline bool mv_array_add_tile(mv_array_reading *r, int64_t number)
{
    if (number < 0 || number >= MV_TILE_NUMBERS || !r->mapping->of_number[number])
        return false;
    r->text[r->size++] = r->mapping->of_number[number];
    return true;
}

/* Hands the level on. `index` is -1 for an array of just one. */
mv_status mv_array_end_level(mv_array_reading *r, int index);

mv_status mv_read_json(mv_array_reading *r, const char *bytes, size_t size);
mv_status mv_read_npy(mv_array_reading *r, const char *bytes, size_t size);

#endif
