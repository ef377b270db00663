#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "base/util.h"
#include "genome/keys.h"
#include "genome/reflex/vocabulary.h"

#define WITH_EACH_BUDGET(aim)                                                               \
    aim " 32 nodes", aim " 64 nodes", aim " 128 nodes", aim " 256 nodes", aim " 512 nodes", \
        aim " 1024 nodes", aim " 2048 nodes", aim " 4096 nodes", aim " 8192 nodes",         \
        aim " 16384 nodes", aim " 32768 nodes"

/* In the order of mv_v3_action. */
static const char *const plans[MV_HYBRID_ACTIONS - MV_REFLEX_ACTIONS] = {
    WITH_EACH_BUDGET("progress"),  WITH_EACH_BUDGET("attack"), WITH_EACH_BUDGET("powerup"),
    WITH_EACH_BUDGET("backtrack"), WITH_EACH_BUDGET("climb"),  WITH_EACH_BUDGET("leap"),
    WITH_EACH_BUDGET("scout")};
static const char separators[] = " \t,;+\"";

/* The action with that aim and the least budget, or 0. */
static int plan_named(const char *word)
{
    for (int i = 0; i < MV_COUNT(plans); i += MV_BUDGETS)
        if (strlen(word) == strcspn(plans[i], " ") &&
            strncasecmp(word, plans[i], strlen(word)) == 0)
            return MV_REFLEX_ACTIONS + i;
    return 0;
}

static mv_status read_budget(const char *aim, char *text, int *action, mv_error *error)
{
    const char *number = mv_text_word(&text, separators), *unit = mv_text_word(&text, separators);
    int64_t budget = 0;
    const bool is_sound = number && mv_text_integer(number, &budget) &&
                          (!unit || mv_text_same(unit, "nodes")) &&
                          !mv_text_word(&text, separators);
    for (int i = 0; is_sound && i < MV_BUDGETS; i++, ++*action)
        if (mv_action_budget(*action) == budget)
            return MV_OK;
    return MV_REFUSE(
        error,
        "%s takes a budget and no keys: a power of two from 32 to 32768, as in '%s 512 nodes'", aim,
        aim);
}

const char *mv_reflex_action_name(int action)
{
    if (mv_action_plans(action))
        return plans[action - MV_REFLEX_ACTIONS];
    static const char *const shooting[] = {MV_KEY_NAMES_BUT_SPEED(" shoot")};
    return action & MV_SHOOT ? shooting[action - MV_SHOOT] + 1 : mv_keys_name((mv_keys)action);
}

mv_status mv_reflex_action_parse(char *text, int *action, mv_error *error)
{
    int words = 0;
    *action = 0;
    for (const char *word; (word = mv_text_word(&text, separators)); words++) {
        if (words == 0 && (*action = plan_named(word)))
            return read_budget(word, text, action, error);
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
