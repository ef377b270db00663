#include "genome/keys.h"

#include "base/text.h"

/* Each level doubles the list, with and without one key. Every name gets a space before it. */
#define WITH_LEFT(rest) "" rest, " left" rest
#define WITH_RIGHT(rest) WITH_LEFT(rest), WITH_LEFT(" right" rest)
#define WITH_DOWN(rest) WITH_RIGHT(rest), WITH_RIGHT(" down" rest)
#define WITH_JUMP(rest) WITH_DOWN(rest), WITH_DOWN(" jump" rest)

const char *mv_keys_name(mv_keys keys)
{
    static const char *const names[MV_KEY_SETS] = {WITH_JUMP(""), WITH_JUMP(" speed")};
    return keys ? names[keys] + 1 : "none";
}

bool mv_key_named(const char *name, mv_keys *key)
{
    for (int i = 0; i <= MV_KEY_COUNT; i++) {
        *key = 1U << i >> 1;
        if (mv_text_same(name, mv_keys_name(*key)))
            return true;
    }
    return false;
}
