/* A subcommand. Each is defined in its own file under commands/, and listed in commands.c. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "cli/arguments.h"
#include "cluster/crew.h"

typedef struct command {
    const char *name;
    const char *usage; /* what follows the name */
    const char *summary;
    unsigned bit; /* its FOR_ bit */
    int least_operands, most_operands;
    bool spreads;   /* starts MPI; `run` is then called on the leader only */
    bool resumable; /* signals ask it to stop, rather than ending it */
    /* `cluster` is NULL unless it spreads. */
    mv_status (*run)(const arguments *a, mv_cluster *cluster, mv_error *error);
    mv_job_work *work; /* if it has this, the other ranks wait for jobs rather than batches */
    const option_values *defaults; /* where they differ from those of other commands; may be NULL */
} command;

/* Ends with NULL. */
extern const command *const commands[];

#endif
