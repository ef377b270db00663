/* Checks for tests of the public calls. */
#ifndef MV_TEST_CALLS_H
#define MV_TEST_CALLS_H

#include <string.h>

#include "check.h"
#include "marevo/marevo.h"

static mv_error error;

#define OK(call) assert_int_equal(call, MV_OK)
#define REFUSED(call, words)                  \
    do {                                      \
        assert_int_equal(call, MV_BAD_INPUT); \
        if (!strstr(error.message, words))    \
            fail_msg("%s", error.message);    \
    } while (0)

static inline void assert_same(const mv_outcome *a, const mv_outcome *b, int count)
{
    for (int i = 0; i < count; i++)
        assert_memory_equal(&a[i], &b[i], offsetof(mv_outcome, mode) + 1);
}

#endif
