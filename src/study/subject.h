/* The genome that is studied, and on what. */
#ifndef MV_STUDY_SUBJECT_H
#define MV_STUDY_SUBJECT_H

#include "play/batch.h"

typedef struct mv_study {
    const mv_genome *genome;
    const mv_suite *suite;
    const mv_seed_list *seeds;
    const mv_level_list *levels; /* NULL if they are generated */
    mv_evaluator *evaluator;
    mv_progress_callback *progress; /* may be NULL */
    void *context;
    mv_seed_list own_seeds;
} mv_study;

#endif
