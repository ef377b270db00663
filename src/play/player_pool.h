/* The threads of one process, each with its player. */
#ifndef MV_PLAY_PLAYER_POOL_H
#define MV_PLAY_PLAYER_POOL_H

#include "play/episode.h"
#include "play/schedule.h"

enum { MV_STEPS_BETWEEN_CHECKS = 2048 };

typedef struct mv_player_pool mv_player_pool;

mv_status mv_player_pool_new(int threads, mv_player_pool **pool, mv_error *error);
void mv_player_pool_free(mv_player_pool *pool);

/* Plays until the schedule is spent. Only the caller's thread asks the watch. */
mv_status mv_player_pool_play(mv_player_pool *pool, mv_schedule *schedule, const mv_watch *watch,
                              mv_outcome *outcomes, mv_effort *effort, mv_error *error);

#endif
