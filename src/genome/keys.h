/* The names of the keys. */
#ifndef MV_GENOME_KEYS_H
#define MV_GENOME_KEYS_H

#include "marevo/agent.h"

enum { MV_KEY_COUNT = 5, MV_KEY_SETS = MV_ALL_KEYS + 1 };

/* Such as "right jump speed", or "none". */
const char *mv_keys_name(mv_keys keys);
/* Reads the name of one key, or "none". */
bool mv_key_named(const char *name, mv_keys *key);

#endif
