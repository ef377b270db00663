/* The benchmark's level generator. */
#ifndef MV_LEVEL_GENERATOR_H
#define MV_LEVEL_GENERATOR_H

#include "game/terrain.h"

typedef struct mv_level_spec {
    mv_edition edition;
    mv_level_type type;
    int difficulty;
    int length;
    int32_t seed;
} mv_level_spec;

/* Fills `spec->length` columns, and returns the exit. They are left raw: see level/earth.h. */
mv_cell mv_level_generate(const mv_level_spec *spec, mv_column *columns);

#endif
