#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void mv_error_set(mv_error *error, const char *format, ...)
{
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void mv_error_prefix(mv_error *error, const char *format, ...)
{
    if (!error)
        return;
    const mv_error cause = *error;
    mv_error context;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context.message, sizeof context.message, format, arguments);
    va_end(arguments);
    mv_error_set(error, "%s: %s", context.message, cause.message);
}
