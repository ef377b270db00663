/* A file of levels as a generator wrote it: text, or JSON or NumPy arrays of tile numbers. Each of
 * its levels comes out as text in the field's format. */
#ifndef MV_LEVEL_SOURCE_H
#define MV_LEVEL_SOURCE_H

#include <stddef.h>

#include "level/mapping.h"
#include "level/sink.h"

enum { MV_MAX_SOURCE_BYTES = 256 << 20 };

/* The levels of an array of several are named NAME[0], NAME[1] and so on. */
mv_status mv_source_read(const char *bytes, size_t size, const char *name,
                         const mv_mapping *mapping, mv_level_sink sink, mv_error *error);
mv_status mv_source_load(const char *path, const mv_mapping *mapping, mv_level_sink sink,
                         mv_error *error);

#endif
