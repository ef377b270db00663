#include "cli/command.h"

static mv_status run(const arguments *a, mv_cluster *cluster, mv_error *error)
{
    (void)a;
    (void)cluster;
    return MV_FAIL(error, "serve is not built yet");
}

const command command_serve = {"serve", "", "not built yet", FOR_SERVE, .run = run};
