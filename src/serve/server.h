/* Holds many dialogues at once over TCP, in one thread that never waits for any one client. */
#ifndef MV_SERVE_SERVER_H
#define MV_SERVE_SERVER_H

#include <stdbool.h>

#include "base/error.h"

enum { MV_MAX_CLIENTS = 1000 };

typedef struct mv_server mv_server;

typedef struct mv_server_plan {
    const char *host;
    int port;         /* 0 takes a free one */
    double idle_time; /* the seconds that a client has for each line, or to take a message */
    void (*log)(const char *client, const char *event);
    bool (*should_stop)(void);
} mv_server_plan;

/* Starts to listen. Call mv_server_close() whether or not this fails. */
mv_status mv_server_open(const mv_server_plan *plan, mv_server **server, mv_error *error);
/* Such as "127.0.0.1:4242". */
const char *mv_server_address(const mv_server *server);
/* Serves until it should stop. Nothing that a client does makes it fail. */
mv_status mv_server_run(mv_server *server, mv_error *error);
void mv_server_close(mv_server *server);

#endif
