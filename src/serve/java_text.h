/* Numbers as Java prints them. Each function writes at `at`, and returns where it ended. */
#ifndef MV_SERVE_JAVA_TEXT_H
#define MV_SERVE_JAVA_TEXT_H

#include <stdint.h>

/* The room that each needs. Reals must be finite. */
enum { MV_JAVA_INT_BYTES = 11, MV_JAVA_REAL_BYTES = 32 };

char *mv_java_int(char *at, int32_t value);
/* The fewest digits that read back exactly, and at least one after the point: 32.0, 1.5E-4. */
char *mv_java_float(char *at, float value);
char *mv_java_double(char *at, double value);

#endif
