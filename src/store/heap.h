/* HDF5 keeps strings in heaps that have no checksum, and trusts them: a flipped bit there can
 * crash or hang it. So they are checked before it reads one. */
#ifndef MV_STORE_HEAP_H
#define MV_STORE_HEAP_H

#include "store/h5.h"

/* Whether every value of variable length lies in a well-formed heap, with the size that it has. */
bool mv_h5_heaps_are_sound(hid_t file);

#endif
