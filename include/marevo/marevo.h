/* The whole public interface of libmarevo. */
#ifndef MAREVO_MAREVO_H
#define MAREVO_MAREVO_H

#include "marevo/agent.h"
#include "marevo/error.h"
#include "marevo/observation.h"
#include "marevo/suite.h"

#endif
