/* What --legend says: the character of the field's format that stands for each of another's
 * characters or tile numbers. */
#ifndef MV_LEVEL_MAPPING_H
#define MV_LEVEL_MAPPING_H

#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"

enum { MV_TILE_NUMBERS = 1024 };

/* Each entry is 0 where the legend is silent. All zeros is no legend. */
typedef struct mv_mapping {
    bool is_given;
    char of_character[UINT8_MAX + 1];
    char of_number[MV_TILE_NUMBERS];
} mv_mapping;

/* Pairs FROM=TO, between commas or white space. A single digit is a number and a character. */
mv_status mv_mapping_parse(const char *text, const char *name, mv_mapping *mapping,
                           mv_error *error);
/* The option's value is such pairs, or else the path of a file of them. NULL is no legend. */
mv_status mv_mapping_load(const char *value, mv_mapping *mapping, mv_error *error);

#endif
