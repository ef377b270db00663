#include "genome/keys.h"

#include "base/text.h"
#include "base/util.h"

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

mv_status mv_keys_read(char *text, mv_keys *held, mv_error *error)
{
    char *words[64];
    int count = 0;
    while (count < MV_COUNT(words) && (words[count] = mv_text_word(&text, " \t,;|+\"")))
        count++;
    if (count == 0)
        return MV_REFUSE(error, "the keys are missing; 'none' holds no key");
    mv_keys keys = 0;
    for (int i = 0; i < count; i++) {
        int64_t number;
        mv_keys key;
        if (mv_text_integer(words[i], &number)) {
            if (count == 1 && number >= 0 && number <= MV_ALL_KEYS)
                keys = (mv_keys)number;
            else if (count == MV_KEY_COUNT && (number == 0 || number == 1))
                keys |= (mv_keys)number << i;
            else
                return MV_REFUSE(error, "'%s' where the keys should be: too many values?",
                                 words[i]);
        } else if (mv_key_named(words[i], &key)) {
            keys |= key;
        } else {
            return MV_REFUSE(error, "'%s' is not a key (%s) or none", words[i],
                             mv_keys_name(MV_ALL_KEYS));
        }
    }
    *held = keys;
    return MV_OK;
}
