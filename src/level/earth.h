#ifndef MV_LEVEL_EARTH_H
#define MV_LEVEL_EARTH_H

#include "game/terrain.h"

/* Turns raw ground into the faces, corners and inside of the level type's earth. */
void mv_earth_draw_edges(mv_column *columns, int length, mv_level_type type);

#endif
