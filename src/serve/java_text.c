#include "serve/java_text.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *put_digits(char *at, uint64_t value, int least_digits)
{
    int count = 1;
    for (uint64_t rest = value / 10; rest > 0 || count < least_digits; rest /= 10)
        count++;
    for (int i = count - 1; i >= 0; i--, value /= 10)
        at[i] = (char)('0' + value % 10);
    return at + count;
}

char *mv_java_int(char *at, int32_t value)
{
    if (value < 0)
        *at++ = '-';
    return put_digits(at, (uint64_t)llabs(value), 1);
}

static bool needs_exponent(double value)
{
    return value != 0 && (fabs(value) < 1e-3 || fabs(value) >= 1e7);
}

static char *put_by_trial(char *at, double value, bool is_float)
{
    int length, decimals = 1;
    do
        length = snprintf(at, MV_JAVA_REAL_BYTES, needs_exponent(value) ? "%.*E" : "%.*f",
                          decimals++, value);
    while ((is_float ? strtof(at, NULL) : strtod(at, NULL)) != value);
    /* C gives an exponent a plus sign and two digits. */
    char *exponent = strchr(at, 'E');
    return exponent ? mv_java_int(exponent + 1, (int32_t)strtol(exponent + 1, NULL, 10))
                    : at + length;
}

char *mv_java_double(char *at, double value)
{
    return put_by_trial(at, value, false);
}

/* Every step prints dozens of these, which printf() would make the dearest part of it. */
char *mv_java_float(char *at, float value)
{
    if (needs_exponent(value))
        return put_by_trial(at, value, true);
    if (signbit(value))
        *at++ = '-';
    /* Eleven decimals are enough, so the products fit in a double's 53 bits. */
    const float size = fabsf(value);
    int decimals = 1;
    double scale = 10;
    for (; (float)(rint(size * scale) / scale) != size; decimals++)
        scale *= 10;
    const uint64_t digits = (uint64_t)rint(size * scale);
    at = put_digits(at, digits / (uint64_t)scale, 1);
    *at++ = '.';
    return put_digits(at, digits % (uint64_t)scale, decimals);
}
