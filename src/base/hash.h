/* Hashes whose values are part of the results and of the run file: they may never change. */
#ifndef MV_BASE_HASH_H
#define MV_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Folds a word into a hash, by the finaliser of SplitMix64. */
static inline uint64_t mv_hash_word(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) + UINT64_C(0x9E3779B97F4A7C15);
    hash = (hash ^ (hash >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    hash = (hash ^ (hash >> 27)) * UINT64_C(0x94D049BB133111EB);
    return hash ^ (hash >> 31);
}

static inline uint64_t mv_hash_bytes(uint64_t hash, const void *data, size_t size)
{
    const char *bytes = data;
    uint64_t word;
    for (; size >= sizeof word; size -= sizeof word, bytes += sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = mv_hash_word(hash, word);
    }
    word = 0;
    if (size > 0) /* else the data may be NULL */
        memcpy(&word, bytes, size);
    return mv_hash_word(hash, word);
}

#endif
