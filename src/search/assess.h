/* From a population's outcomes to its record: fitness, survivors and statistics. */
#ifndef MV_SEARCH_ASSESS_H
#define MV_SEARCH_ASSESS_H

#include "marevo/search.h"
#include "search/generation.h"

/* What every individual played. */
typedef struct mv_played {
    int count;                      /* episodes of each */
    const int32_t *slots;           /* where each lies among seeds x levels, in rising order */
    const mv_outcome *outcomes;     /* individual x episode */
    const mv_behaviour *behaviours; /* the same, or NULL */
} mv_played;

mv_status mv_generation_assess(mv_generation *generation, const mv_generation *before,
                               const mv_experiment *experiment, const mv_played *played,
                               mv_error *error);
/* The same from a caller's scores. It fills in only what breeding needs. */
mv_status mv_generation_take_scores(mv_generation *generation, const mv_generation *before,
                                    const mv_experiment *experiment, const mv_scores *told,
                                    mv_error *error);

#endif
