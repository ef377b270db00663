/* Lists of objectives and descriptors, such as "score,air:min" and "air:0.2..0.8,jumps". */
#ifndef MV_CONFIG_MEASURES_H
#define MV_CONFIG_MEASURES_H

#include "search/measure.h"

mv_measures mv_measures_named(const char *first, const char *second);

mv_status mv_measures_parse(const char *text, bool are_objectives, mv_measures *measures,
                            mv_error *error);
void mv_measures_print(const mv_measures *measures, bool are_objectives, FILE *file);

#endif
