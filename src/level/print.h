/* A level as text (docs/watching.md). */
#ifndef MV_LEVEL_PRINT_H
#define MV_LEVEL_PRINT_H

#include <stdio.h>

#include "game/world.h"

void mv_level_print_tiles(const mv_world *world, FILE *file);
/* For people: in strips, with a key. */
void mv_level_print_picture(const mv_world *world, FILE *file);

#endif
