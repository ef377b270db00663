/* What a thread needs to play the tasks of a map, on whichever rank it is. */
#ifndef MV_PLAY_PLAYER_H
#define MV_PLAY_PLAYER_H

#include "play/shared.h"

/* A map that plays has so many inputs for its levels and its encoding; the rest are its own. */
enum { MV_TASK_INPUTS = 5 };

/* A task as it is sent. It must outlast the map. */
typedef struct mv_sent_task {
    mv_task task;
    int encoding; /* its place among those that are compiled in */
    mv_level_list_sizes level_sizes;
} mv_sent_task;

/* A map with those first inputs. */
mv_map mv_map_of_task(const mv_task *task, mv_sent_task *sent);

typedef struct mv_player {
    mv_task task; /* of the present map */
    mv_watch *watch;
    int64_t *sums;
    mv_memo *memo; /* NULL unless searches may be shared */
    mv_episode episode, fork;
    mv_group *group;

    /* These are kept from map to map. */
    struct {
        mv_episode_spec spec;
        uint64_t list_hash; /* since the list itself may be gone */
        mv_world *start;
    } levels[MV_MAX_LEVELS];
    mv_memo *kept_memo;
    const mv_encoding *encoding; /* one that another rank made at run time */
    uint64_t encoding_hash;
    mv_level_list list; /* borrows from the map's inputs */
} mv_player;

/* The thread's player, made ready for such a map. */
mv_status mv_player_of(const mv_map *map, mv_worker *worker, mv_player **player, mv_error *error);

/* A level of the player's task, at its start. The latest are kept, so that each is generated once
 * for all genomes. NULL if there is no memory. */
const mv_world *mv_player_level(mv_player *player, int level, int32_t level_seed);
/* Begins the player's episode there. */
mv_status mv_player_begin(mv_player *player, int level, int32_t level_seed, const mv_agent *agent,
                          mv_error *error);
/* Plays a whole episode there, and adds its steps to the sums. */
mv_status mv_player_play(mv_player *p, int level, int32_t seed, const mv_agent *agent,
                         mv_episode_results results, mv_error *error);
/* Names the level in the message of a failure. */
mv_status mv_player_blame(const mv_player *player, int level, mv_status status, mv_error *error);

#endif
