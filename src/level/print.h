/* A level as text (docs/levels.md). */
#ifndef MV_LEVEL_PRINT_H
#define MV_LEVEL_PRINT_H

#include <stdio.h>

#include "level/start.h"

typedef enum mv_level_format {
    MV_AS_PICTURE, /* for people: in strips, with a key */
    MV_AS_TILES,
    MV_AS_TEXT, /* the field's format, which has its own start and exit, and no look */
} mv_level_format;

mv_status mv_level_print(const mv_episode_spec *spec, mv_level_format format, FILE *file,
                         mv_error *error);

#endif
