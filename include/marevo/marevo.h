/* The whole public interface of libmarevo. marevo/mpi.h adds that of libmarevo_mpi.
 *
 * Each handle is for one thread at a time, though any number may read one that they take as const.
 * Functions that release a handle take NULL too. */
#ifndef MAREVO_MAREVO_H
#define MAREVO_MAREVO_H

#include "marevo/agent.h"
#include "marevo/commands.h"
#include "marevo/config.h"
#include "marevo/env.h"
#include "marevo/error.h"
#include "marevo/evaluator.h"
#include "marevo/genome.h"
#include "marevo/judge.h"
#include "marevo/learn.h"
#include "marevo/levels.h"
#include "marevo/monitor.h"
#include "marevo/observation.h"
#include "marevo/plugin.h"
#include "marevo/policy.h"
#include "marevo/run.h"
#include "marevo/search.h"
#include "marevo/server.h"
#include "marevo/statistics.h"
#include "marevo/study.h"
#include "marevo/suite.h"
#include "marevo/sweep.h"

#endif
