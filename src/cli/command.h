/* A subcommand. Each is defined in its own file under commands/, and listed in commands.c. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "marevo/marevo.h"

typedef struct invocation {
    mv_config *config;
    int operand_count;
    const char *const *operands;
    mv_evaluator *evaluator; /* NULL unless the command spreads */
} invocation;

typedef struct command {
    const char *name;
    const char *usage; /* what follows the name */
    const char *summary;
    int least_operands, most_operands;
    bool spreads;   /* starts MPI; `run` is then called on rank 0 only */
    bool resumable; /* signals ask it to stop, rather than ending it */
    mv_status (*run)(const invocation *call, mv_error *error);
} command;

/* Ends with NULL. */
extern const command *const commands[];

/* The value of an option that the command has; "" if there is none. */
static inline const char *option_text(const mv_config *config, const char *name)
{
    const char *text = "";
    mv_config_get(config, name, &text, NULL);
    return text;
}

#endif
