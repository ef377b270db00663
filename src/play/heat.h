/* Playing heats. The incumbent plays alone, and a challenger takes a copy of the world at the first
 * step where it would act otherwise. All genomes of an encoding sense and remember alike, so
 * each outcome is the one that its genome would have had by itself. */
#ifndef MV_PLAY_HEAT_H
#define MV_PLAY_HEAT_H

#include "play/batch.h"
#include "play/episode.h"

/* Starts as {0}, and keeps its memory from one call to the next. */
typedef struct mv_heat_player {
    mv_episode incumbent, challenger;
} mv_heat_player;

/* `outcomes` is that of the whole batch. */
mv_status mv_heats_play(mv_heat_player *player, const mv_batch *batch, mv_chunk chunk,
                        mv_memo *memo, mv_watch *watch, mv_outcome *outcomes, mv_effort *effort,
                        mv_error *error);
void mv_heat_player_free(mv_heat_player *player);

#endif
