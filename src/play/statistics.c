#include "marevo/statistics.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

mv_estimate mv_estimate_mean(const double *values, int count)
{
    if (!values || count < 1)
        return (mv_estimate){NAN, NAN};
    /* A plain sum, since champions are chosen by it: GSL's long double differs among machines. */
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += values[i];
    const double mean = sum / count;
    if (count < 2)
        return (mv_estimate){mean, NAN};
    const double standard_error = gsl_stats_sd_m(values, 1, (size_t)count, mean) / sqrt(count);
    return (mv_estimate){mean, gsl_cdf_tdist_Pinv(0.975, count - 1) * standard_error};
}
