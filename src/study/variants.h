/* Scoring lists of rules that differ a little from a genome's. */
#ifndef MV_STUDY_VARIANTS_H
#define MV_STUDY_VARIANTS_H

#include "genome/rule.h"
#include "study/subject.h"

/* The suite fitness of a list on each of the study's seeds. */
mv_status mv_score_rules(const mv_study *study, const mv_rule *rules, int count, double *scores,
                         mv_error *error);

/* For reflex rules: what each sensor that they ask about is worth. `readings` counts the steps
 * with each reading, and `scores` are the genome's own. */
mv_status mv_print_sensor_worth(const mv_study *study,
                                const int64_t (*readings)[MV_MAX_SENSOR_VALUES],
                                const double *scores, FILE *file, mv_error *error);

#endif
