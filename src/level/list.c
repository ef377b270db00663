#include "level/list.h"

#include <limits.h>
#include <stdlib.h>

#include "base/hash.h"
#include "base/text.h"
#include "marevo/run.h"

/* Returns the array, which has moved; or NULL, and leaves it as it was. */
static void *with_room(void *array, size_t *room, size_t wanted, size_t item_size)
{
    if (array && wanted <= *room)
        return array;
    const size_t larger = wanted + *room + 1;
    void *moved = realloc(array, larger * item_size);
    *room = moved ? larger : *room;
    return moved;
}

static bool make_room(mv_level_list *list, const mv_level_list_sizes *sizes)
{
    void *records = with_room(list->records, &list->record_room, (size_t)mv_level_list_count(sizes),
                              sizeof *list->records);
    list->records = records ? records : list->records;
    void *columns =
        with_room(list->columns, &list->column_room, (size_t)sizes->columns, sizeof *list->columns);
    list->columns = columns ? columns : list->columns;
    void *names = with_room(list->names, &list->letter_room, (size_t)sizes->letters, 1);
    list->names = names ? names : list->names;
    if (records && columns && names)
        list->sizes = *sizes;
    return records && columns && names;
}

mv_level_list *mv_level_list_new(const mv_level_list_sizes *sizes)
{
    mv_level_list *list = calloc(1, sizeof *list);
    if (!list)
        return NULL;
    list->holders = 1;
    if (!sizes || make_room(list, sizes))
        return list;
    mv_level_list_release(list);
    return NULL; // NOLINT(clang-analyzer-unix.Malloc): its one holder has let go
}

const mv_level_list *mv_level_list_hold(const mv_level_list *list)
{
    if (list)
        ((mv_level_list *)list)->holders++;
    return list;
}

void mv_level_list_release(const mv_level_list *list)
{
    mv_level_list *own = (mv_level_list *)list;
    if (!own || --own->holders > 0)
        return;
    free(own->records);
    free(own->columns);
    free(own->names);
    free(own);
}

mv_status mv_level_list_add(mv_level_list *list, mv_level_part part, const mv_level *level,
                            mv_error *error)
{
    char text[PATH_MAX];
    const mv_level_record record = {level->shape, list->sizes.columns, list->sizes.letters};
    const int index = mv_level_list_count(&list->sizes);
    const size_t letters = strlen(mv_text_as_utf8(level->name, text, sizeof text));
    mv_level_list_sizes sizes = list->sizes;
    sizes.of_part[part]++;
    sizes.columns += mv_level_columns(&level->shape);
    sizes.letters += (int32_t)letters + 1;
    if (index == MV_MAX_LISTED_LEVELS || sizes.columns > MV_MAX_LISTED_COLUMNS)
        return MV_REFUSE(error, "%s: more than the limit of %d levels, or of %d columns in all",
                         level->name, MV_MAX_LISTED_LEVELS, MV_MAX_LISTED_COLUMNS);
    if (!make_room(list, &sizes))
        return MV_NO_MEMORY(error);
    list->records[index] = record;
    memcpy(list->columns + record.first_column, level->columns,
           (size_t)mv_level_columns(&level->shape) * sizeof *level->columns);
    /* A name goes into lines of tables and messages. */
    char *name = list->names + record.first_letter;
    for (size_t i = 0; i < letters; i++)
        name[i] = (char)((unsigned char)text[i] < ' ' ? '?' : text[i]);
    name[letters] = '\0';
    return MV_OK;
}

static mv_level level_of(const mv_level_list *list, const mv_level_record *record)
{
    return (mv_level){record->shape, list->columns + record->first_column,
                      list->names + record->first_letter};
}

bool mv_kind_has_spawn_point(int kind)
{
    return (kind >= MV_GOOMBA && kind <= MV_WINGED_SPIKY && kind != MV_BULLET) || kind == MV_PLANT;
}

static bool is_below(int value, int end)
{
    return value >= 0 && value < end;
}

static bool is_sound(const mv_level_list *list, const mv_level_record *record)
{
    const mv_level_shape *s = &record->shape;
    const int rows = mv_level_text_rows(s);
    /* In edition 2019 the start and the exit may be in row -1. */
    const bool fits = rows ? rows <= MV_MAX_ROWS && s->start_y >= -1 && s->start_y < rows &&
                                 s->exit_y >= -1 && s->exit_y < rows
                           : is_below(s->start_y, MV_ROWS) && is_below(s->exit_y, MV_ROWS + 1);
    return fits && (rows > 0) == mv_level_list_is_for_2019(list) && s->width <= MV_MAX_LENGTH &&
           is_below(s->start_x, s->width) && is_below(s->exit_x, s->width) &&
           is_below(record->first_column, list->sizes.columns - mv_level_columns(s) + 1) &&
           is_below(record->first_letter, list->sizes.letters);
}

uint64_t mv_level_hash(const mv_level *level)
{
    return mv_hash_bytes(mv_hash_bytes(0, &level->shape, sizeof level->shape), level->columns,
                         (size_t)mv_level_columns(&level->shape) * sizeof *level->columns);
}

bool mv_level_list_seal(mv_level_list *list)
{
    list->hash = mv_hash_bytes(0, list->sizes.of_part, sizeof list->sizes.of_part);
    for (int i = 0; i < mv_level_list_count(&list->sizes); i++) {
        if (!is_sound(list, &list->records[i]))
            return false;
        const mv_level level = level_of(list, &list->records[i]);
        list->hash = mv_hash_word(list->hash, mv_level_hash(&level));
    }
    list->names_hash = mv_hash_bytes(0, list->names, (size_t)list->sizes.letters);
    list->hash |= 1; /* 0 stands for generated levels */
    return list->sizes.of_part[MV_TRAINING] > 0 && list->names[list->sizes.letters - 1] == '\0';
}

int32_t mv_part_first_seed(mv_level_part part)
{
    return part == MV_TEST         ? MV_FIRST_TEST_SEED
           : part == MV_VALIDATION ? MV_FIRST_VALIDATION_SEED
                                   : 0;
}

/* -1 if there is none. */
static int index_of(const mv_level_list *list, int32_t seed)
{
    for (int part = 0, first = 0; seed >= 0 && part < MV_LEVEL_PARTS;
         first += list->sizes.of_part[part++])
        if (is_below(seed - mv_part_first_seed(part), list->sizes.of_part[part]))
            return first + (seed - mv_part_first_seed(part));
    return -1;
}

bool mv_level_list_has(const mv_level_list *list, int32_t seed)
{
    return index_of(list, seed) >= 0;
}

mv_level mv_level_list_at(const mv_level_list *list, int32_t seed)
{
    return level_of(list, &list->records[index_of(list, seed)]);
}

mv_status mv_level_list_check_seeds(const mv_level_list *list, const int32_t *seeds, int count,
                                    mv_error *error)
{
    for (int i = 0; list && i < count; i++)
        if (!mv_level_list_has(list, seeds[i]))
            return MV_REFUSE(
                error, "the level seed %d names none of the levels, which are numbered 0 to %d",
                seeds[i], list->sizes.of_part[MV_TRAINING] - 1);
    return MV_OK;
}
