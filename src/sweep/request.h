/* A sweep from its options to its finished folder. */
#ifndef MV_SWEEP_REQUEST_H
#define MV_SWEEP_REQUEST_H

#include "sweep/launch.h"

mv_status mv_sweep_carry_out(const mv_sweep_context *context, mv_error *error);

#endif
