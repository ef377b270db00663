/* Plays parts of a batch in this process. */
#ifndef MV_PLAY_PLAYER_H
#define MV_PLAY_PLAYER_H

#include "play/heat.h"
#include "play/pack.h"

/* Starts as {0}. It keeps the latest levels, so that each is generated once for all genomes. */
typedef struct mv_player {
    struct {
        mv_episode_spec spec;
        uint64_t list_hash; /* since the list itself may be gone */
        mv_world *start;
    } levels[MV_MAX_LEVELS];
    mv_episode episode;
    mv_heat_player heats;
    mv_pack *pack;
    mv_memo *memo;
} mv_player;

/* `outcomes` is that of the whole batch. The watch may be NULL. */
mv_status mv_player_play(mv_player *player, const mv_batch *batch, mv_chunk chunk, mv_watch *watch,
                         mv_outcome *outcomes, mv_effort *effort, mv_error *error);
void mv_player_free(mv_player *player);

#endif
