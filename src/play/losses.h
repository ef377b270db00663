/* What rules sensed just before things went wrong, and while all went well. */
#ifndef MV_PLAY_LOSSES_H
#define MV_PLAY_LOSSES_H

#include "genome/rule.h"
#include "play/batch.h"

enum { MV_STRETCH_STEPS = 32, MV_MOST_LOSSES = 128, MV_MOST_CALM = 256 };

typedef struct mv_moment {
    mv_readings readings;
    int row, action; /* as in a decision's trace */
} mv_moment;

/* Consecutive decisions, the latest first. */
typedef struct mv_stretch {
    int count;
    mv_moment moments[MV_STRETCH_STEPS];
} mv_stretch;

/* Starts with its counts at 0. */
typedef struct mv_experience {
    int64_t steps;                 /* that were replayed */
    int32_t firings[MV_MAX_RULES]; /* by row */
    int loss_count, calm_count;
    mv_stretch losses[MV_MOST_LOSSES]; /* each ends in a death, a hurt or a stall */
    mv_stretch calm[MV_MOST_CALM];     /* and these are well clear of any */
} mv_experience;

/* Replays the episode of a heat's incumbent, and adds its calm stretches while there is room. With
 * `as_loss` it adds one loss too: drawn among those that it has, or else its last steps. */
mv_status mv_experience_add(mv_experience *experience, const mv_batch *batch, const mv_heat *heat,
                            bool as_loss, const gsl_rng *rng, mv_error *error);

#endif
