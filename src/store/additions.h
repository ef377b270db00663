/* What users add to a run file, which a resume carries into the new one. */
#ifndef MV_STORE_ADDITIONS_H
#define MV_STORE_ADDITIONS_H

#include "store/h5.h"

hid_t mv_run_reader_file(const mv_run_reader *reader);

/* Copies every object, link and attribute that `to` lacks. */
bool mv_h5_copy_additions(hid_t from, hid_t to);

#endif
