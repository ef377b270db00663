/* Whole levels as one SVG picture, with the paths that agents take through them. */
#ifndef MV_REPLAY_OVERVIEW_H
#define MV_REPLAY_OVERVIEW_H

#include "genome/encoding.h"
#include "level/start.h"

enum { MV_MOST_PICTURED = 200 };

typedef struct mv_overview {
    int level_count, agent_count;
    const mv_episode_spec *levels;
    mv_genome *const *genomes;
    const char *const *names;
    const char *keys; /* digits whose path is drawn after the agents', or NULL */
} mv_overview;

mv_status mv_overview_write(const mv_overview *overview, FILE *file, mv_error *error);

#endif
