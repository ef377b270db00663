/* The terrain as an agent knows it: what it has seen, and past that a guess. Its tiles block as
 * the real ones do, but hide nothing and never break. */
#ifndef MV_PLANNER_MAP_H
#define MV_PLANNER_MAP_H

#include "game/state.h"

enum { MV_MAP_COLUMNS = 64, MV_WIDEST_PIT = 10 };

/* Starts as {0}. It slides along with Mario. */
typedef struct mv_map {
    int first;   /* the level's column in columns[0] */
    int seen_to; /* the last column ever seen */
    bool is_drawn;
    mv_column columns[MV_MAP_COLUMNS];
} mv_map;

void mv_map_update(mv_map *map, const mv_observation *seen);
/* Ground goes on as it is. A pit is as wide as pits get, and its far side `rise` rows higher. */
void mv_map_guess(mv_map *map, int rise);

static inline mv_terrain mv_map_terrain(mv_map *map)
{
    return (mv_terrain){map->columns, map->first, map->first + MV_MAP_COLUMNS - 1};
}

static inline const mv_column *mv_map_column(const mv_map *map, int x)
{
    return &map->columns[mv_clamp(x - map->first, 0, MV_MAP_COLUMNS - 1)];
}

/* The rows that he could stand on top of. */
static inline unsigned mv_map_footholds(const mv_map *map, int x)
{
    const mv_column *column = mv_map_column(map, x);
    return column->floor & ~((unsigned)column->solid << 1);
}

/* On a drawn level, any floor below the roof may be the way. */
static inline bool mv_map_is_pit(const mv_map *map, int x)
{
    enum { ROOF_ROWS = 3 };
    const mv_column *column = mv_map_column(map, x);
    return !(map->is_drawn ? column->floor >> ROOF_ROWS : column->solid >> (MV_ROWS - 1));
}

/* The top row of what is solid from the bottom up, or on a drawn level the lowest foothold: MV_ROWS
 * in a pit. */
static inline int mv_map_surface(const mv_map *map, int x)
{
    if (map->is_drawn)
        return mv_map_is_pit(map, x) ? MV_ROWS : 31 - __builtin_clz(mv_map_footholds(map, x));
    const uint32_t open = ~(uint32_t)mv_map_column(map, x)->solid << (32 - MV_ROWS);
    return MV_ROWS - __builtin_clz(open | 1U << (31 - MV_ROWS));
}

/* The first column from `x` on, in the given direction, that is no pit. */
int mv_map_bank(const mv_map *map, int x, int direction);

#endif
