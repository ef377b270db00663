/* Answers that were dear to find, by the fingerprint of their question. A new one may push out an
 * old one, so only time depends on what is there. */
#ifndef MV_BASE_MEMO_H
#define MV_BASE_MEMO_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MV_LARGEST_ANSWER = 80 };

/* Starts as {0}. It is so wide that no two questions of any run will share one. */
typedef struct mv_fingerprint {
    uint64_t halves[2];
} mv_fingerprint;

void mv_fingerprint_add(mv_fingerprint *fingerprint, const void *data, size_t size);

/* One block, for free(). NULL if there is no memory. */
typedef struct mv_memo mv_memo;
mv_memo *mv_memo_new(void);

bool mv_memo_recall(const mv_memo *memo, mv_fingerprint question, void *answer, size_t size);
void mv_memo_note(mv_memo *memo, mv_fingerprint question, const void *answer, size_t size);

#endif
