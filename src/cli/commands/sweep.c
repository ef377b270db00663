#include "cli/command.h"

static mv_status run(const arguments *a, mv_cluster *cluster, mv_error *error)
{
    (void)a;
    (void)cluster;
    return MV_FAIL(error, "sweep is not built yet");
}

const command command_sweep = {"sweep", "", "not built yet", FOR_SWEEP, .run = run};
