/* How the library reports failure. It never prints and never exits.
 *
 * A function that can fail returns a status, and takes an mv_error last, which may be NULL. It
 * refuses a bad argument, or a call out of turn, with MV_BAD_INPUT. */
#ifndef MAREVO_ERROR_H
#define MAREVO_ERROR_H

typedef enum mv_status {
    MV_OK = 0,
    MV_FAILED,    /* the request was sound, but could not be carried out */
    MV_BAD_INPUT, /* an argument or a file is at fault */
    MV_STOPPED,   /* interrupted on request */
} mv_status;

/* Owned by the caller. Written only when a function returns something other than MV_OK. */
typedef struct mv_error {
    char message[1024];
} mv_error;

#endif
