/* Playing a batch, on all threads and ranks. */
#ifndef MV_PLAY_PLAY_H
#define MV_PLAY_PLAY_H

#include "play/batch.h"

/* Plays the batch as a map, of which each episode is a task. */
mv_status mv_play(mv_evaluator *evaluator, const mv_batch *batch, mv_outcome *outcomes,
                  mv_effort *effort, mv_error *error);
mv_task_function mv_play_episodes;

#endif
