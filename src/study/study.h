/* `rules --explain` and `rules --prune`, spread over threads. */
#ifndef MV_STUDY_STUDY_H
#define MV_STUDY_STUDY_H

#include "genome/rule.h"
#include "study/subject.h"

mv_status mv_study_explain(const mv_study *study, FILE *file, mv_error *error);
/* Sets a flag in `kept` for each row. */
mv_status mv_study_prune(const mv_study *study, bool *kept, mv_error *error);

typedef struct mv_simplified {
    mv_genome genome; /* for the caller to clear */
    bool kept[MV_MAX_RULES];
    double score_before, score_after;
} mv_simplified;

/* Drops rules, and then conditions, while the mean fitness stays within the tolerance. */
mv_status mv_study_simplify(const mv_study *study, double tolerance, mv_simplified *result,
                            mv_error *error);
/* That, or with no tolerance mv_study_prune(), which leaves the scores unset. */
mv_status mv_study_reduce(const mv_study *study, const double *tolerance, mv_simplified *result,
                          mv_error *error);

#endif
