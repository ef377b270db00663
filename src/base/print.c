#include "base/print.h"

#include <ctype.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

void mv_print_real(double value, FILE *file)
{
    const locale_t host = mv_text_enter_c_locale();
    char text[32];
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtod(text, NULL) == value)
            break;
    }
    mv_text_leave_c_locale(host);
    fputs(text, file);
}

void mv_print_duration(double seconds, FILE *file)
{
    const long long whole = (long long)(seconds + 0.5);
    if (whole >= 3600)
        fprintf(file, "%lld:%02lld:%02lld", whole / 3600, whole / 60 % 60, whole % 60);
    else
        fprintf(file, "%lld:%02lld", whole / 60, whole % 60);
}

void mv_print_estimate(mv_estimate estimate, FILE *file)
{
    fprintf(file, "%.2f", estimate.mean);
    if (!isnan(estimate.margin))
        fprintf(file, " (95%% interval %.2f to %.2f)", estimate.mean - estimate.margin,
                estimate.mean + estimate.margin);
}

void mv_print_shell_word(const char *word, FILE *file)
{
    const char *c = word;
    while (isalnum((unsigned char)*c) || (*c && strchr("_-+=.,/:@%", *c)))
        c++;
    if (*word && !*c) {
        fputs(word, file);
        return;
    }
    fputc('\'', file);
    for (c = word; *c; c++) {
        if (*c == '\'')
            fputs("'\\''", file);
        else
            fputc(*c, file);
    }
    fputc('\'', file);
}
