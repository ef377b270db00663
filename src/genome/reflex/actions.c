#include "base/text.h"
#include "genome/keys.h"
#include "genome/reflex/vocabulary.h"

const char *mv_reflex_action_name(int action)
{
    static const char *const shooting[] = {MV_KEY_NAMES_BUT_SPEED(" shoot")};
    return action & MV_SHOOT ? shooting[action - MV_SHOOT] + 1 : mv_keys_name((mv_keys)action);
}

mv_status mv_reflex_action_parse(char *text, int *action, mv_error *error)
{
    int words = 0;
    *action = 0;
    for (const char *word; (word = mv_text_word(&text, " \t,;+\"")); words++) {
        mv_keys key;
        if (mv_text_same(word, "shoot"))
            key = MV_SHOOT;
        else if (!mv_key_named(word, &key))
            return MV_REFUSE(error, "'%s' is not a key (%s), shoot or none", word,
                             mv_keys_name(MV_ALL_KEYS));
        *action |= (int)key;
    }
    if (words == 0)
        return MV_REFUSE(error, "the keys are missing; 'none' holds no key");
    if (*action >= MV_REFLEX_ACTIONS)
        return MV_REFUSE(error,
                         "speed holds the key that shoot taps, so an action has one or the other");
    return MV_OK;
}
