#include "planner/physics.h"

void mv_physics_begin(mv_physics *physics, mv_map *map, int edition)
{
    physics->terrain = mv_map_terrain(map);
    for (int i = 0; edition == MV_EDITION_2019 && i < MV_MAP_COLUMNS; i++) {
        const mv_column *column = &map->columns[i];
        /* A column that has not been seen yet is all zeros, and has no muzzle in row 0. */
        physics->columns[i] =
            (mv_tall_column){column->solid, column->floor,
                             .muzzles = mv_tall_bit(column->muzzle_row) & column->solid};
    }
}
