/* Shared play: a group of genomes on one level. For as long as they press the same keys and
 * remember the same, they are one episode. Where some do otherwise, the world is copied for them.
 */
#ifndef MV_PLAY_SHARED_H
#define MV_PLAY_SHARED_H

#include "genome/decision.h"
#include "play/batch.h"
#include "play/episode.h"

enum { MV_GROUP_DEPTH = 10, MV_LARGEST_GROUP = 1 << MV_GROUP_DEPTH };

typedef struct mv_group mv_group;

/* The first sums of a map that plays. */
enum { MV_STEPS_SIMULATED, MV_STEPS_SKIPPED, MV_STEP_SUMS };

/* What the thread that plays lends to a group. */
typedef struct mv_group_setting {
    unsigned shortcuts;
    mv_watch *watch;
    mv_memo *memo;
    int64_t *sums;
} mv_group_setting;

/* Where the results of some episodes go. */
typedef struct mv_episode_results {
    mv_outcome *outcomes;
    mv_behaviour *behaviours; /* NULL leaves them uncounted */
} mv_episode_results;

/* The encoding must have `parts`. NULL if there is no memory. */
mv_group *mv_group_new(const mv_encoding *encoding, int rows);
bool mv_group_suits(const mv_group *group, const mv_encoding *encoding, int rows);
void mv_group_free(mv_group *group);

/* Takes in genomes of the batch, up to MV_LARGEST_GROUP, in place of those before. */
mv_status mv_group_enter(mv_group *group, const mv_batch *batch, int first, int count,
                         mv_error *error);

/* Plays the genomes that were entered. */
mv_status mv_group_play(mv_group *group, mv_group_setting setting, const mv_world *start,
                        mv_episode_results results, mv_error *error);

#endif
