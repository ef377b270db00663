/* The champions that show how a run learned. */
#ifndef MV_REPLAY_CHAMPIONS_H
#define MV_REPLAY_CHAMPIONS_H

#include "replay/request.h"

typedef struct mv_champions {
    int count;
    int generations[MV_MAX_REPLAY_AGENTS]; /* whose best they were, latest first */
} mv_champions;

/* Up to `most` of those that held the title, evenly from the run's champion back to the first. */
mv_status mv_champions_pick(const char *run_path, int most, mv_champions *picked, mv_error *error);

#endif
