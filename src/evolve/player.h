/* Plays parts of a batch in this process. */
#ifndef MV_EVOLVE_PLAYER_H
#define MV_EVOLVE_PLAYER_H

#include "evolve/batch.h"
#include "evolve/episode.h"

/* Consecutive episodes of one seed. */
typedef struct mv_parcel {
    int32_t level_seed;
    int first_level; /* of the first genome */
    int episode_count;
    const mv_gene *genes; /* from the first genome on */
} mv_parcel;

/* Starts as {0}. It keeps the latest levels, so that each is generated once for all genomes. */
typedef struct mv_player {
    struct {
        mv_episode_spec spec;
        mv_world *start;
    } levels[MV_MAX_LEVELS];
    mv_episode episode;
} mv_player;

mv_status mv_player_play(mv_player *player, const mv_task *task, const mv_parcel *parcel,
                         mv_watch *watch, mv_outcome *outcomes, mv_effort *effort, mv_error *error);
void mv_player_free(mv_player *player);

#endif
