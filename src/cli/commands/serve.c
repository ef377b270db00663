#include <signal.h>

#include "cli/command.h"
#include "cli/stop.h"

static void log_event(void *context, const char *client, const char *event)
{
    (void)context;
    fprintf(stderr, "%s: %s\n", client, event);
}

static mv_status run(const invocation *call, mv_error *error)
{
    mv_server *server;
    mv_status status = mv_server_open(call->config, &server, error);
    if (status != MV_OK)
        return status;
    /* A script waits for this line, and may read the port from it. */
    printf("listening on %s\n", mv_server_address(server));
    fflush(stdout);
    /* The games outlive whoever reads the log. */
    signal(SIGPIPE, SIG_IGN);
    status = mv_server_run(server, stop_requested, log_event, NULL, error);
    mv_server_close(server);
    return status;
}

const command command_serve = {
    .name = "serve",
    .usage = "[OPTIONS]",
    .summary = "let clients in any language play, by the TCP protocol of 2009",
    .resumable = true,
    .run = run,
};
