/* `rules --explain` and `rules --prune`, spread over threads. */
#ifndef MV_STUDY_STUDY_H
#define MV_STUDY_STUDY_H

#include "play/batch.h"

typedef struct mv_study {
    const mv_genome *genome;
    const mv_suite *suite;
    const mv_seed_list *seeds;
    int threads;
    mv_progress_callback *progress; /* may be NULL */
    void *context;
} mv_study;

mv_status mv_study_explain(const mv_study *study, FILE *file, mv_error *error);
/* Sets a flag in `kept` for each row. */
mv_status mv_study_prune(const mv_study *study, bool *kept, mv_error *error);

#endif
