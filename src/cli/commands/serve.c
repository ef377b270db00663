#include <signal.h>

#include "cli/command.h"
#include "cli/stop.h"
#include "serve/server.h"

static void log_event(const char *client, const char *event)
{
    fprintf(stderr, "%s: %s\n", client, event);
}

static mv_status serve(const settings *s, mv_server **server, mv_error *error)
{
    const mv_server_plan plan = {s->host, s->port, s->idle_time, log_event, stop_requested};
    MV_TRY(mv_server_open(&plan, server, error));
    /* A script waits for this line, and may read the port from it. */
    printf("listening on %s\n", mv_server_address(*server));
    fflush(stdout);
    /* The games outlive whoever reads the log. */
    signal(SIGPIPE, SIG_IGN);
    return mv_server_run(*server, error);
}

static mv_status run(const arguments *a, mv_cluster *cluster, mv_error *error)
{
    (void)cluster;
    settings s;
    mv_server *server = NULL;
    mv_status status = settings_resolve(&a->values, &s, error);
    if (status == MV_OK)
        status = serve(&s, &server, error);
    mv_server_close(server);
    settings_free(&s);
    return status;
}

const command command_serve = {
    .name = "serve",
    .usage = "[OPTIONS]",
    .summary = "let clients in any language play, by the TCP protocol of 2009",
    .bit = FOR_SERVE,
    .resumable = true,
    .run = run,
};
