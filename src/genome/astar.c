/* A* as an encoding with no genes, so that it can play wherever a genome can. */
#include "planner/astar.h"

#include "genome/encoding.h"

static mv_status make(const mv_genome *genome, mv_agent *agent, mv_error *error)
{
    (void)genome;
    *agent = mv_astar_agent();
    return agent->self ? MV_OK : MV_NO_MEMORY(error);
}

static void explain(const void *self, const void *memory, mv_decision_trace *trace)
{
    (void)memory;
    mv_astar_route(self, &trace->route);
}

static const mv_encoding_operations operations = {.make = make, .explain = explain};

const mv_encoding mv_astar_encoding = {.name = "astar", .version = 1, .operations = &operations};
