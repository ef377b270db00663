/* Levels as values: the list that a run trains on, validates on and is tested on. It never changes
 * once it is sealed, and all who play it share it. */
#ifndef MV_LEVEL_LIST_H
#define MV_LEVEL_LIST_H

#include <stdatomic.h>

#include "base/error.h"
#include "game/terrain.h"
#include "marevo/levels.h"

typedef enum mv_level_part { MV_TRAINING, MV_VALIDATION, MV_TEST, MV_LEVEL_PARTS } mv_level_part;

/* A column, as it is stored and sent. */
typedef struct mv_level_column {
    uint8_t tiles[MV_ROWS];
    uint8_t spawns[MV_ROWS]; /* an mv_kind, or 0 */
} mv_level_column;

typedef struct mv_level_shape {
    int32_t width;
    int32_t start_x, start_y; /* the cell that Mario stands in; only on a drawn level */
    int32_t exit_x, exit_y;
    /* 0 if it starts and ends as a generated one does, and else 1. But a level that was read for
     * edition 2019 has MV_KEPT_AS_TEXT plus its number of rows. */
    int32_t is_drawn;
} mv_level_shape;

/* Such a level's "columns" hold its characters, row by row, and then zeros. */
enum { MV_KEPT_AS_TEXT = 100 };

/* 0 unless it is kept as text. */
static inline int mv_level_text_rows(const mv_level_shape *shape)
{
    return shape->is_drawn > MV_KEPT_AS_TEXT ? shape->is_drawn - MV_KEPT_AS_TEXT : 0;
}

/* How many of a list's columns it takes up. */
static inline int mv_level_columns(const mv_level_shape *shape)
{
    const int rows = mv_level_text_rows(shape), size = sizeof(mv_level_column);
    return rows ? (shape->width * rows + size - 1) / size : shape->width;
}

typedef struct mv_level_record {
    mv_level_shape shape;
    int32_t first_column, first_letter; /* in the list's columns and names */
} mv_level_record;

/* What it takes to make room for a list. */
typedef struct mv_level_list_sizes {
    int32_t of_part[MV_LEVEL_PARTS];
    int32_t columns, letters;
} mv_level_list_sizes;

typedef struct mv_level_list {
    atomic_int holders;
    mv_level_list_sizes sizes;
    mv_level_record *records; /* part by part */
    mv_level_column *columns;
    char *names;
    uint64_t hash; /* of all but the names, once it is sealed */
    uint64_t names_hash;
    size_t record_room, column_room, letter_room;
} mv_level_list;

/* Borrows from its list. */
typedef struct mv_level {
    mv_level_shape shape;
    const mv_level_column *columns;
    const char *name;
} mv_level;

/* With room for those sizes, which the caller fills in; empty for NULL. NULL if there is no memory.
 */
mv_level_list *mv_level_list_new(const mv_level_list_sizes *sizes);
/* Both take NULL too. */
const mv_level_list *mv_level_list_hold(const mv_level_list *list);
void mv_level_list_release(const mv_level_list *list);

/* Copies the level. Parts are filled in order. */
mv_status mv_level_list_add(mv_level_list *list, mv_level_part part, const mv_level *level,
                            mv_error *error);
/* False if the caller's filling makes no sound list. */
bool mv_level_list_seal(mv_level_list *list);

static inline int mv_level_list_count(const mv_level_list_sizes *sizes)
{
    return sizes->of_part[MV_TRAINING] + sizes->of_part[MV_VALIDATION] + sizes->of_part[MV_TEST];
}

static inline bool mv_level_list_is_for_2019(const mv_level_list *list)
{
    return mv_level_text_rows(&list->records->shape) > 0;
}

/* A level's seed is its place in its part, counted from the part's first seed. */
int32_t mv_part_first_seed(mv_level_part part);
bool mv_level_list_has(const mv_level_list *list, int32_t seed);
mv_level mv_level_list_at(const mv_level_list *list, int32_t seed);
/* Refuses a seed that names no level. A list of NULL has all seeds. */
mv_status mv_level_list_check_seeds(const mv_level_list *list, const int32_t *seeds, int count,
                                    mv_error *error);

uint64_t mv_level_hash(const mv_level *level);
bool mv_kind_has_spawn_point(int kind);

#endif
