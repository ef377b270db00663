/* Which episodes a generation plays: the suite on its seeds, or what a curriculum or
 * down-sampling makes of that. */
#ifndef MV_SEARCH_EPISODE_PLAN_H
#define MV_SEARCH_EPISODE_PLAN_H

#include "search/generation.h"

typedef struct mv_episode_plan {
    int stage, generations_in_stage; /* of the next generation */
    int count;                       /* of its episodes */
    int32_t *slots, *seeds;          /* for each */
    mv_pick *picks;
} mv_episode_plan;

/* Call mv_episode_plan_free() whether or not this fails. */
bool mv_episode_plan_init(mv_episode_plan *plan, const mv_experiment *experiment);
void mv_episode_plan_free(mv_episode_plan *plan);

/* Fills in the seeds and the stage of `next`, and returns the batch of its population. */
mv_batch mv_episode_plan_make(mv_episode_plan *plan, const mv_experiment *experiment,
                              int generation, const mv_generation *latest, mv_generation *next,
                              gsl_rng *rng);
/* Moves on to the next stage, if this generation ends one. */
void mv_episode_plan_review(mv_episode_plan *plan, const mv_experiment *experiment,
                            const mv_generation *generation);

/* The hardest level of a stage. */
int mv_stage_difficulty(const mv_experiment *experiment, int stage);

#endif
