/* What each rule is worth: the fitness that a genome loses without it. */
#ifndef MV_STUDY_ABLATION_H
#define MV_STUDY_ABLATION_H

#include "marevo/statistics.h"
#include "study/usage.h"

typedef struct mv_ablation {
    mv_rule_usage usage;
    double *scores;               /* of the whole genome, for each seed */
    double *losses[MV_MAX_RULES]; /* for each seed; NULL until the rule has made a difference */
} mv_ablation;

/* As mv_rule_usage_init(). Call mv_ablation_free() whether or not this fails. */
mv_status mv_ablation_init(mv_ablation *ablation, const mv_study *study, mv_error *error);
void mv_ablation_free(mv_ablation *ablation);

/* Tallies an episode, and plays it again without each rule that could have made a difference. Call
 * it for all episodes of a seed, in rising order. */
mv_status mv_ablation_play(mv_ablation *ablation, int episode, mv_error *error);

/* Adds the results of other seeds, as of another thread. */
mv_status mv_ablation_merge(mv_ablation *ablation, const mv_ablation *other, mv_error *error);

/* In suite fitness, paired by seed. It is negative for a rule that does harm. */
mv_estimate mv_ablation_loss(const mv_ablation *ablation, int row);

#endif
