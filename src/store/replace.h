/* Putting a new dataset in the place of one that cannot be resized or written to, as in a file of
 * an earlier format. What users attached to the old one goes over to the new. */
#ifndef MV_STORE_REPLACE_H
#define MV_STORE_REPLACE_H

#include "store/h5.h"

/* The dataset of that name, with that extent: resized, replaced or new. Negative on failure. */
hid_t mv_h5_require(hid_t file, const char *name, mv_h5_type type, const mv_h5_extent *extent);

#endif
