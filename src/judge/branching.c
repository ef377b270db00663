#include "judge/branching.h"

#include <stdlib.h>

#include "base/hash.h"

enum { MOST_VERSIONS = 1 << 15 };

typedef union any_column {
    mv_column plain;
    mv_tall_column tall;
} any_column;

typedef struct change {
    int parent, x;
    uint32_t shape;
    any_column before, after;
} change;

struct mv_branching {
    mv_world *world;
    bool is_tall;
    int width;
    size_t column_size;
    char *columns; /* the world's */
    char *known;   /* a copy, by which a step's changes are found */
    int current, count;
    int path[MOST_VERSIONS];
    change changes[MOST_VERSIONS]; /* by version; a parent comes before its children */
};

static void remove_coins(const mv_branching *b)
{
    for (int x = 0; x < b->width; x++) {
        if (b->is_tall) {
            mv_tall_column *column = &mv_world_framework(b->world)->columns[x];
            while (column->coins)
                mv_tall_column_set(column, __builtin_ctz(column->coins), MV_TILE_EMPTY);
        } else {
            mv_column *column = &b->world->columns[x];
            for (; column->coins; column->coins &= column->coins - 1)
                column->tiles[__builtin_ctz(column->coins)] = MV_TILE_EMPTY;
        }
    }
}

mv_branching *mv_branching_new(const mv_world *start)
{
    mv_branching *b = malloc(sizeof *b);
    if (!b)
        return NULL;
    b->is_tall = start->state.edition == MV_EDITION_2019;
    b->width = b->is_tall ? mv_world_width(start) : start->state.length;
    b->column_size = b->is_tall ? sizeof(mv_tall_column) : sizeof(mv_column);
    b->world = mv_world_alloc(start->state.length);
    b->known = malloc((size_t)b->width * b->column_size);
    if (!b->world || !b->known) {
        mv_branching_free(b);
        return NULL;
    }
    mv_world_copy(b->world, start);
    remove_coins(b);
    b->columns =
        b->is_tall ? (char *)mv_world_framework(b->world)->columns : (char *)b->world->columns;
    memcpy(b->known, b->columns, (size_t)b->width * b->column_size);
    b->current = MV_FIRST_VERSION;
    b->count = 1;
    b->changes[MV_FIRST_VERSION].shape = 0;
    return b;
}

void mv_branching_free(mv_branching *branching)
{
    if (branching) {
        free(branching->world);
        free(branching->known);
    }
    free(branching);
}

static void put(const mv_branching *b, int x, const any_column *column)
{
    memcpy(b->columns + (size_t)x * b->column_size, column, b->column_size);
    memcpy(b->known + (size_t)x * b->column_size, column, b->column_size);
}

static void wind_to(mv_branching *b, int version)
{
    int length = 0;
    for (int from = b->current, to = version; from != to;) {
        if (from > to) {
            put(b, b->changes[from].x, &b->changes[from].before);
            from = b->changes[from].parent;
        } else {
            b->path[length++] = to;
            to = b->changes[to].parent;
        }
    }
    while (length-- > 0)
        put(b, b->changes[b->path[length]].x, &b->changes[b->path[length]].after);
    b->current = version;
}

static uint32_t shape_of(const mv_branching *b, int x, const any_column *column)
{
    return (uint32_t)mv_hash_word(mv_hash_word(0, (uint64_t)x),
                                  b->is_tall ? column->tall.solid : column->plain.solid);
}

/* Returns false, having undone the change, if there is no room. */
static bool note_change(mv_branching *b, int x)
{
    char *now = b->columns + (size_t)x * b->column_size,
         *known = b->known + (size_t)x * b->column_size;
    if (memcmp(now, known, b->column_size) == 0)
        return true;
    if (b->count == MOST_VERSIONS) {
        memcpy(now, known, b->column_size);
        return false;
    }
    change *c = &b->changes[b->count];
    memcpy(&c->before, known, b->column_size);
    memcpy(&c->after, now, b->column_size);
    memcpy(known, now, b->column_size);
    c->parent = b->current;
    c->x = x;
    c->shape = b->changes[c->parent].shape ^ shape_of(b, x, &c->before) ^ shape_of(b, x, &c->after);
    b->current = b->count++;
    return true;
}

int mv_branching_step(mv_branching *branching, int version, mv_state *state, mv_keys keys)
{
    mv_branching *b = branching;
    if (version != b->current)
        wind_to(b, version);
    bool has_room = true;
    if (b->is_tall) {
        mv_step_log *log = &mv_world_framework(b->world)->log;
        mv_framework_step(state, mv_world_tall_terrain(b->world), keys, log);
        for (int i = 0; i < log->change_count; i++)
            has_room &= note_change(b, log->changes[i].x);
    } else {
        const int32_t changes = state->terrain_changes;
        mv_state_step(state, mv_world_terrain(b->world), keys);
        /* A kill uses up a spawn point, however far away. */
        for (int x = 0; state->terrain_changes != changes && x < b->width; x++)
            has_room &= note_change(b, x);
    }
    return has_room ? b->current : MV_NO_VERSION;
}

uint32_t mv_branching_shape(const mv_branching *branching, int version)
{
    return branching->changes[version].shape;
}
