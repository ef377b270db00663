/* The server's side of the protocol of 2009, with one client: bytes in, bytes out, no sockets. */
#ifndef MV_SERVE_DIALOGUE_H
#define MV_SERVE_DIALOGUE_H

#include "marevo/env.h"
#include "serve/java_text.h"
#include "serve/reset.h"

enum {
    MV_MAX_CLIENT_LINE = 4096, /* with its line end */
    MV_MAX_CLIENT_NAME = 64,
    MV_MAX_SERVER_MESSAGE =
        32 + MV_VIEW_SIZE * MV_VIEW_SIZE * 5 + (2 + 3 * MV_MAX_ACTORS) * (1 + MV_JAVA_REAL_BYTES),
};

typedef enum mv_dialogue_stage {
    MV_AWAITING_NAME,
    MV_AWAITING_RESET,
    MV_AWAITING_KEYS,
    MV_PARTED, /* by `ciao` or by a fault */
} mv_dialogue_stage;

typedef struct mv_dialogue {
    mv_dialogue_stage stage;
    char name[MV_MAX_CLIENT_NAME]; /* printable ASCII; empty if the client gave none */
    int64_t episodes;              /* played to their end */
    mv_reset reset;
    mv_env *env; /* of one world; NULL until the first reset */

    /* To be sent whole, before the next mv_dialogue_advance(). It may be empty. */
    size_t message_size;
    char message[MV_MAX_SERVER_MESSAGE];
    size_t heard_size;
    char heard[MV_MAX_CLIENT_LINE];
} mv_dialogue;

/* The first message is the greeting. Release the dialogue with mv_dialogue_free(). */
void mv_dialogue_init(mv_dialogue *dialogue, mv_edition edition);
void mv_dialogue_free(mv_dialogue *dialogue);

/* How many bytes mv_dialogue_hear() can take. Never 0 unless it can advance. */
size_t mv_dialogue_room(const mv_dialogue *dialogue);
void mv_dialogue_hear(mv_dialogue *dialogue, const void *bytes, size_t size);

/* Whether it has not ended, and has heard a whole line or too much of one. */
bool mv_dialogue_can_advance(const mv_dialogue *dialogue);
/* Acts on one line, and replaces the message. A fault ends the dialogue; the message then tells
 * the client of it, and the error's text is printable ASCII. */
mv_status mv_dialogue_advance(mv_dialogue *dialogue, mv_error *error);

#endif
