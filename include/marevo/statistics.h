/* How sure a mean is. */
#ifndef MAREVO_STATISTICS_H
#define MAREVO_STATISTICS_H

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mv_estimate {
    double mean;
    double margin; /* half the width of Student's 95% interval */
} mv_estimate;

/* The margin of one value is NaN, and so is the mean of none. */
mv_estimate mv_estimate_mean(const double *values, int count);

#ifdef __cplusplus
}
#endif

#endif
