/* What a sweep will cost. */
#ifndef CLI_SWEEP_FORECAST_H
#define CLI_SWEEP_FORECAST_H

#include "cli/sweep/sweep.h"
#include "cluster/cluster.h"

/* The bytes that the wanted runs will add to the disk. */
double forecast_bytes(const sweep *s);
/* Lists the wanted runs, with their time and disk. Plays for a second or two, to measure. */
mv_status forecast_print(const sweep *s, const mv_cluster *cluster, FILE *file, mv_error *error);

#endif
