/* What a sweep will cost. */
#ifndef MV_SWEEP_COST_H
#define MV_SWEEP_COST_H

#include "parallel/evaluator.h"
#include "sweep/sweep.h"

/* The bytes that the wanted runs will add to the disk. */
double mv_sweep_bytes(const mv_sweep *s);
/* Lists the wanted runs, with their time and disk. Plays for a second or two, to measure. */
mv_status mv_sweep_print_cost(const mv_sweep *s, const mv_evaluator *evaluator, FILE *file,
                              mv_error *error);

#endif
