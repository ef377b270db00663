/* What can be measured of an individual, as an objective or as a descriptor. */
#ifndef MV_SEARCH_MEASURE_H
#define MV_SEARCH_MEASURE_H

#include "play/batch.h"

enum { MV_MOST_MEASURES = 4 };

/* One individual's episodes in a generation. */
typedef struct mv_performance {
    mv_genome genome;
    const mv_suite *suite;
    double fitness;
    int count;
    const mv_outcome *outcomes;
    const mv_behaviour *behaviours; /* NULL unless a measure needs them */
} mv_performance;

typedef struct mv_measure_kind {
    const char *name;
    double (*of)(const mv_performance *performance);
    double least, most; /* what an archive spans, unless the user says otherwise */
    enum { MV_LESS_IS_BETTER = 1, MV_OF_BEHAVIOUR = 2, MV_OF_RULES = 4 } traits;
} mv_measure_kind;

/* The first is the score. Ends with a NULL name. */
extern const mv_measure_kind mv_measure_kinds[];

typedef struct mv_measure {
    const mv_measure_kind *kind;
    bool less_is_better;
    double least, most;
} mv_measure;

typedef struct mv_measures {
    int count;
    mv_measure of[MV_MOST_MEASURES + 1];
} mv_measures;

mv_measure mv_measure_of_kind(const mv_measure_kind *kind);
/* Whether any has the trait. */
bool mv_measures_have(const mv_measures *measures, unsigned trait);
/* Whether the first values are nowhere worse than the second, and somewhere better. */
bool mv_dominates(const mv_measures *objectives, const double *first, const double *second);

#endif
