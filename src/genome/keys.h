/* The names of the keys. */
#ifndef MV_GENOME_KEYS_H
#define MV_GENOME_KEYS_H

#include "base/error.h"
#include "marevo/agent.h"

enum { MV_KEY_COUNT = 5, MV_KEY_SETS = MV_ALL_KEYS + 1 };

/* Each level doubles the list, with and without one key. Every name gets a space before it. */
#define MV_WITH_LEFT(rest) "" rest, " left" rest
#define MV_WITH_RIGHT(rest) MV_WITH_LEFT(rest), MV_WITH_LEFT(" right" rest)
#define MV_WITH_DOWN(rest) MV_WITH_RIGHT(rest), MV_WITH_RIGHT(" down" rest)
#define MV_KEY_NAMES_BUT_SPEED(rest) MV_WITH_DOWN(rest), MV_WITH_DOWN(" jump" rest)

/* Such as "right jump speed", or "none". */
const char *mv_keys_name(mv_keys keys);
/* Reads the name of one key, or "none". */
bool mv_key_named(const char *name, mv_keys *key);
/* Names of keys; or one key mask; or a 0 or 1 for each key. Cuts up `text`. */
mv_status mv_keys_read(char *text, mv_keys *held, mv_error *error);

#endif
