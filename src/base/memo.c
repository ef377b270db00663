#include "base/memo.h"

#include <stdlib.h>
#include <string.h>

enum { SLOTS = 1 << 15 };

struct mv_memo {
    struct slot {
        mv_fingerprint question;
        char answer[MV_LARGEST_ANSWER];
    } slots[SLOTS];
};

static uint64_t fold(uint64_t a, uint64_t b)
{
    __extension__ const unsigned __int128 product = (unsigned __int128)a * b;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

static mv_fingerprint mix(mv_fingerprint f, const uint64_t words[2])
{
    static const uint64_t salts[] = {0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB,
                                     0xD6E8FEB86659FD93};
    return (mv_fingerprint){{fold(words[0] ^ salts[0], words[1] ^ salts[1] ^ f.halves[0]),
                             fold(words[1] ^ salts[2], words[0] ^ salts[3] ^ f.halves[1])}};
}

void mv_fingerprint_add(mv_fingerprint *fingerprint, const void *data, size_t size)
{
    mv_fingerprint f = *fingerprint;
    const char *bytes = data;
    uint64_t words[2];
    for (; size >= sizeof words; size -= sizeof words, bytes += sizeof words) {
        memcpy(words, bytes, sizeof words);
        f = mix(f, words);
    }
    uint64_t rest[2] = {0};
    memcpy(rest, bytes, size);
    *fingerprint = mix(f, rest);
}

mv_memo *mv_memo_new(void)
{
    return calloc(1, sizeof(mv_memo));
}

bool mv_memo_recall(const mv_memo *memo, mv_fingerprint question, void *answer, size_t size)
{
    const struct slot *slot = &memo->slots[question.halves[0] % SLOTS];
    if (memcmp(&slot->question, &question, sizeof question) != 0)
        return false;
    memcpy(answer, slot->answer, size);
    return true;
}

void mv_memo_note(mv_memo *memo, mv_fingerprint question, const void *answer, size_t size)
{
    struct slot *slot = &memo->slots[question.halves[0] % SLOTS];
    slot->question = question;
    memcpy(slot->answer, answer, size);
}
