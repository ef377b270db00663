#include "genome/keys.h"

#include "base/text.h"

const char *mv_keys_name(mv_keys keys)
{
    static const char *const names[MV_KEY_SETS] = {MV_KEY_NAMES_BUT_SPEED(""),
                                                   MV_KEY_NAMES_BUT_SPEED(" speed")};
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
