/* The TCP protocol of 2009, for many clients at once, in one thread that waits for none of them. */
#ifndef MAREVO_SERVER_H
#define MAREVO_SERVER_H

#include "marevo/evaluator.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mv_server mv_server;

typedef void mv_server_log(void *context, const char *client, const char *event);

/* Starts to listen, by the options of a config made for "serve". */
mv_status mv_server_open(const mv_config *config, mv_server **server, mv_error *error);
/* Such as "127.0.0.1:4242"; "" for NULL. */
const char *mv_server_address(const mv_server *server);
/* Serves until it should stop, and then drops its clients. Nothing that they do makes it fail. Both
 * callbacks get the context; `log` may be NULL. */
mv_status mv_server_run(mv_server *server, mv_stop_callback *should_stop, mv_server_log *log,
                        void *context, mv_error *error);
void mv_server_close(mv_server *server);

#ifdef __cplusplus
}
#endif

#endif
