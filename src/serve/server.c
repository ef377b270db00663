#include "marevo/server.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/clock.h"
#include "config/config.h"
#include "serve/dialogue.h"

enum { MAX_CLIENTS = 1000 };
enum { HOST_BYTES = 64, PORT_BYTES = 8, ADDRESS_BYTES = HOST_BYTES + PORT_BYTES + 3 };

/* A signal that comes just before poll() does not end it, so no wait is longer than this. */
static const double longest_wait = 0.5;
/* Waking a sleeping processor takes longer than a quick client does to answer. */
static const double alert_time = 200e-6;

typedef struct client {
    int socket;
    char address[ADDRESS_BYTES];
    double deadline; /* only a whole line moves it, so a trickle of bytes does not */
    size_t sent;     /* of the dialogue's message */
    mv_dialogue dialogue;
} client;

struct mv_server {
    double idle_time; /* the seconds that a client has for each line, or to take a message */
    mv_edition edition;
    mv_server_log *log;
    void *context;
    int listener;
    char address[ADDRESS_BYTES];
    double accept_from; /* later than now after the system has run out of something */
    double alert_until;
    int client_count;
    client *clients[MAX_CLIENTS];
    struct pollfd polled[MAX_CLIENTS + 1]; /* the clients, and then the listener */
};

static void name_address(const struct sockaddr_storage *address, socklen_t size,
                         char name[ADDRESS_BYTES])
{
    char host[HOST_BYTES] = "?", port[PORT_BYTES] = "?";
    getnameinfo((const struct sockaddr *)address, size, host, sizeof host, port, sizeof port,
                NI_NUMERICHOST | NI_NUMERICSERV);
    snprintf(name, ADDRESS_BYTES, strchr(host, ':') ? "[%s]:%s" : "%s:%s", host, port);
}

static bool turn_on(int socket, int level, int option)
{
    return setsockopt(socket, level, option, &(int){1}, sizeof(int)) == 0;
}

static bool listen_at(mv_server *s, const struct addrinfo *place)
{
    struct sockaddr_storage bound;
    socklen_t size = sizeof bound;
    s->listener = socket(place->ai_family, place->ai_socktype, place->ai_protocol);
    if (s->listener < 0 || !turn_on(s->listener, SOL_SOCKET, SO_REUSEADDR) ||
        fcntl(s->listener, F_SETFL, O_NONBLOCK) != 0 ||
        bind(s->listener, place->ai_addr, place->ai_addrlen) != 0 ||
        listen(s->listener, SOMAXCONN) != 0 ||
        getsockname(s->listener, (struct sockaddr *)&bound, &size) != 0)
        return false;
    name_address(&bound, size, s->address);
    return true;
}

static mv_status start(mv_server *s, const mv_settings *plan, mv_error *error)
{
    s->idle_time = plan->idle_time;
    s->edition = plan->is_set[OPT_EDITION] ? plan->experiment.task.suite.edition : MV_EDITION_2009;
    s->listener = -1;
    if (s->edition == MV_EDITION_2019)
        return MV_REFUSE(error,
                         "the protocol asks for generated levels, which edition 2019 has not");

    char port[PORT_BYTES];
    snprintf(port, sizeof port, "%d", plan->port);
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *places;
    const int fault = getaddrinfo(plan->host, port, &hints, &places);
    if (fault != 0)
        return MV_REFUSE(error, "cannot listen on '%s': %s", plan->host, gai_strerror(fault));
    /* The clients of 2009 know only IPv4, so for a name with both sorts of address that is best. */
    const struct addrinfo *place = places;
    while (place->ai_family != AF_INET && place->ai_next)
        place = place->ai_next;
    const mv_status status =
        listen_at(s, place->ai_family == AF_INET ? place : places)
            ? MV_OK
            : MV_FAIL(error, "cannot listen on %s, port %s: %s", plan->host, port, strerror(errno));
    freeaddrinfo(places);
    return status;
}

mv_status mv_server_open(const mv_config *config, mv_server **server, mv_error *error)
{
    MV_REQUIRE(config);
    MV_REQUIRE(server);
    mv_server *s = calloc(1, sizeof *s);
    const mv_status status = s ? start(s, &config->settings, error) : MV_NO_MEMORY(error);
    if (status != MV_OK)
        mv_server_close(s);
    *server = status == MV_OK ? s : NULL;
    return status;
}

const char *mv_server_address(const mv_server *server)
{
    return server ? server->address : "";
}

static void log_event(const mv_server *s, const char *who, const char *event)
{
    if (s->log)
        s->log(s->context, who, event);
}

static bool would_block(void)
{
    return errno == EAGAIN || errno == EINTR;
}

static bool has_unsent(const client *c)
{
    return c->sent < c->dialogue.message_size;
}

static bool has_work(const client *c)
{
    return !has_unsent(c) && mv_dialogue_can_advance(&c->dialogue);
}

/* One write for a message, since clients take one read for one. */
static mv_status send_message(client *c, mv_error *reason)
{
    if (!has_unsent(c))
        return MV_OK;
    const ssize_t size = send(c->socket, c->dialogue.message + c->sent,
                              c->dialogue.message_size - c->sent, MSG_NOSIGNAL);
    if (size < 0)
        return would_block() ? MV_OK : MV_FAIL(reason, "vanished: %s", strerror(errno));
    c->sent += (size_t)size;
    return MV_OK;
}

static mv_status receive(client *c, mv_error *reason)
{
    char bytes[MV_MAX_CLIENT_LINE];
    const ssize_t size = recv(c->socket, bytes, mv_dialogue_room(&c->dialogue), 0);
    if (size < 0)
        return would_block() ? MV_OK : MV_FAIL(reason, "vanished: %s", strerror(errno));
    if (size == 0)
        return MV_FAIL(reason, "hung up%s",
                       c->dialogue.stage == MV_AWAITING_KEYS ? " during an episode" : "");
    mv_dialogue_hear(&c->dialogue, bytes, (size_t)size);
    return MV_OK;
}

/* A turn is one line at most, so a client that sends many at once gets no more than its share.
 * Anything but MV_OK is the end of the client. */
static mv_status take_turn(const mv_server *s, client *c, bool is_ready, double now,
                           mv_error *reason)
{
    if (is_ready && !has_work(c))
        MV_TRY(has_unsent(c) ? send_message(c, reason) : receive(c, reason));
    if (!has_work(c))
        return now < c->deadline ? MV_OK
                                 : MV_FAIL(reason, "dropped: %s for %g s",
                                           has_unsent(c) ? "took no message" : "sent no whole line",
                                           s->idle_time);

    c->sent = 0;
    c->deadline = now + s->idle_time;
    if (mv_dialogue_advance(&c->dialogue, reason) != MV_OK) {
        send_message(c, &(mv_error){0});
        mv_error_prefix(reason, "dropped");
        return MV_BAD_INPUT;
    }
    return c->dialogue.stage == MV_PARTED ? MV_FAIL(reason, "said ciao") : send_message(c, reason);
}

/* The last client takes its place. */
static void dismiss(mv_server *s, int index, const char *reason)
{
    client *c = s->clients[index];
    const char *name = c->dialogue.name;
    char who[ADDRESS_BYTES + MV_MAX_CLIENT_NAME + 1];
    snprintf(who, sizeof who, "%s%s%s", c->address, *name ? " " : "", name);
    mv_error event;
    mv_error_set(&event, "%s (episodes played: %lld)", reason, (long long)c->dialogue.episodes);
    log_event(s, who, event.message);
    close(c->socket);
    mv_dialogue_free(&c->dialogue);
    free(c);
    s->clients[index] = s->clients[--s->client_count];
}

static mv_status admit(mv_server *s, int socket, const char *address, double now, mv_error *reason)
{
    if (s->client_count == MAX_CLIENTS)
        return MV_FAIL(reason, "refused: the limit is %d clients at once", MAX_CLIENTS);
    if (fcntl(socket, F_SETFL, O_NONBLOCK) != 0 || !turn_on(socket, IPPROTO_TCP, TCP_NODELAY))
        return MV_FAIL(reason, "refused: %s", strerror(errno));
    client *c = calloc(1, sizeof *c);
    if (!c)
        return MV_FAIL(reason, "refused: out of memory");
    c->socket = socket;
    c->deadline = now + s->idle_time;
    snprintf(c->address, sizeof c->address, "%s", address);
    mv_dialogue_init(&c->dialogue, s->edition);
    s->clients[s->client_count++] = c;
    return MV_OK;
}

static void accept_client(mv_server *s, double now)
{
    struct sockaddr_storage peer;
    socklen_t size = sizeof peer;
    mv_error reason;
    const int socket = accept(s->listener, (struct sockaddr *)&peer, &size);
    if (socket < 0 && !would_block() && errno != ECONNABORTED) {
        /* The connection stays in the queue, so trying again at once would spin. */
        mv_error_set(&reason, "cannot accept a client for now: %s", strerror(errno));
        log_event(s, s->address, reason.message);
        s->accept_from = now + longest_wait;
    }
    if (socket < 0)
        return;
    char address[ADDRESS_BYTES];
    name_address(&peer, size, address);
    const bool admitted = admit(s, socket, address, now, &reason) == MV_OK;
    log_event(s, address, admitted ? "connected" : reason.message);
    if (!admitted)
        close(socket);
}

static mv_status wait_for_anyone(mv_server *s, mv_error *error)
{
    const double now = mv_clock_seconds();
    double wait = now < s->alert_until ? 0 : longest_wait;
    for (int i = 0; i < s->client_count; i++) {
        const client *c = s->clients[i];
        s->polled[i] = (struct pollfd){c->socket, has_unsent(c) ? POLLOUT : POLLIN, 0};
        wait = has_work(c) ? 0 : fmin(wait, c->deadline - now);
    }
    s->polled[s->client_count] =
        (struct pollfd){now < s->accept_from ? -1 : s->listener, POLLIN, 0};
    const int ready = poll(s->polled, (nfds_t)s->client_count + 1, (int)ceil(fmax(wait, 0) * 1000));
    if (ready < 0 && errno != EINTR)
        return MV_FAIL(error, "cannot wait for clients: %s", strerror(errno));
    if (ready > 0)
        s->alert_until = mv_clock_seconds() + alert_time;
    else
        sched_yield(); /* the client may need this very processor */
    return MV_OK;
}

static mv_status serve(mv_server *server, mv_stop_callback *should_stop, mv_error *error)
{
    while (!should_stop(server->context)) {
        MV_TRY(wait_for_anyone(server, error));
        const double now = mv_clock_seconds();
        const bool someone_knocks = server->polled[server->client_count].revents;
        /* From the last, so that a dismissal moves only a client that has had its turn. */
        for (int i = server->client_count - 1; i >= 0; i--) {
            mv_error reason;
            if (take_turn(server, server->clients[i], server->polled[i].revents, now, &reason) !=
                MV_OK)
                dismiss(server, i, reason.message);
        }
        if (someone_knocks)
            accept_client(server, now);
    }
    return MV_OK;
}

mv_status mv_server_run(mv_server *server, mv_stop_callback *should_stop, mv_server_log *log,
                        void *context, mv_error *error)
{
    MV_REQUIRE(server);
    MV_REQUIRE(should_stop);
    server->log = log;
    server->context = context;
    const mv_status status = serve(server, should_stop, error);
    while (server->client_count > 0)
        dismiss(server, server->client_count - 1, "dropped: the server stops");
    return status;
}

void mv_server_close(mv_server *server)
{
    if (!server)
        return;

    if (server->listener >= 0)
        close(server->listener);
    free(server);
}
