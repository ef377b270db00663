/* Turning raw ground into the faces, corners and inside of the level type's earth. */
#ifndef MV_LEVEL_EARTH_H
#define MV_LEVEL_EARTH_H

#include "game/world.h"

/* Draws the earth of the world's raw columns before `end`, and indexes them. */
void mv_earth_finish(mv_world *world, int end);

#endif
