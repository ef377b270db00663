/* Numbers and words, as people and shells are shown them. */
#ifndef MV_BASE_PRINT_H
#define MV_BASE_PRINT_H

#include <stdio.h>

#include "marevo/statistics.h"

/* With the fewest digits that read back exactly. */
void mv_print_real(double value, FILE *file);
/* Such as "0:07" or "1:02:03". */
void mv_print_duration(double seconds, FILE *file);
/* Such as "14222.58 (95% interval 14110.20 to 14334.96)". */
void mv_print_estimate(mv_estimate estimate, FILE *file);
/* Quoted if need be, so that a shell takes it as one word and nothing else. */
void mv_print_shell_word(const char *word, FILE *file);

#endif
