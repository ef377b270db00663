#ifndef MV_BASE_ERROR_H
#define MV_BASE_ERROR_H

#include "marevo/error.h"

void mv_error_set(mv_error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Puts "<context>: " before the message. */
void mv_error_prefix(mv_error *error, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Each sets the message and has the status as its value. Macros, so that analysers see which. */
#define MV_FAIL(error, ...) (mv_error_set(error, __VA_ARGS__), MV_FAILED)
#define MV_REFUSE(error, ...) (mv_error_set(error, __VA_ARGS__), MV_BAD_INPUT)
#define MV_STOP(error, ...) (mv_error_set(error, __VA_ARGS__), MV_STOPPED)
#define MV_NO_MEMORY(error) MV_FAIL(error, "out of memory")

/* Passes a failure on to the caller. Only for functions that hold nothing to release. */
#define MV_TRY(call)                    \
    do {                                \
        const mv_status tried = (call); \
        if (tried != MV_OK)             \
            return tried;               \
    } while (0)

/* For public functions, which may be given anything. */
#define MV_REQUIRE(pointer)                                                  \
    do {                                                                     \
        if (!(pointer))                                                      \
            return MV_REFUSE(error, "%s: '%s' is NULL", __func__, #pointer); \
    } while (0)
#define MV_REQUIRE_RANGE(value, least, most)                                                      \
    do {                                                                                          \
        if ((value) < (least) || (value) > (most))                                                \
            return MV_REFUSE(error, "%s: '%s' is %d, not from %d to %d", __func__, #value, value, \
                             least, most);                                                        \
    } while (0)

#endif
