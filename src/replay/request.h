/* What a replay page is to show. */
#ifndef MV_REPLAY_REQUEST_H
#define MV_REPLAY_REQUEST_H

#include "genome/encoding.h"
#include "marevo/commands.h"
#include "play/batch.h"

enum {
    MV_MAX_REPLAY_TEXT_LEVELS = 96,
    MV_MAX_REPLAY_STEPS = 1000000, /* of all episodes together, if each ran to its time limit */
};

typedef struct mv_replay_agent {
    const mv_genome *genome;
    const char *name;       /* any text; of a path, the page has only the end */
    int generation;         /* that the genome is from, or -1 */
    const mv_agent *player; /* plays in place of the genome, unless it is NULL */
} mv_replay_agent;

typedef struct mv_replay {
    const mv_replay_agent *agents; /* the page opens on the first, with the others as ghosts */
    int agent_count;
    const mv_task *task;   /* its suite and its levels */
    int32_t level_seed;    /* of generated levels */
    const int32_t *listed; /* the seeds of the text levels, if the task has some */
    int listed_count;
} mv_replay;

#endif
